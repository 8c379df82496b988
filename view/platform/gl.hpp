#pragma once

// Include this before any other header that knows of GL.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

namespace cardtree::gui {

/// How a shader begins. `LINEAR` marks a value that needs no correction for perspective.
#ifdef __EMSCRIPTEN__
inline constexpr const char* kShaderVersion = "#version 300 es";
inline constexpr const char* kShaderPrelude = "\nprecision highp float;\n#define LINEAR\n";
#else
inline constexpr const char* kShaderVersion = "#version 330 core";
inline constexpr const char* kShaderPrelude = "\n#define LINEAR noperspective\n";
#endif

}  // namespace cardtree::gui
