#include "view/platform/native_window.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

namespace cardtree::gui {

void NativeWindow::draw_imgui() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

// Later releases keep their font texture up to date themselves.
void NativeWindow::reload_imgui_fonts() {
#if IMGUI_VERSION_NUM < 19200
  // Only the texture: ImGui 1.86 takes buffers made anew to have their old size, and draws nothing.
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

}  // namespace cardtree::gui
