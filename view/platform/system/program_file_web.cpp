#include "view/platform/system/program_file.hpp"

namespace cardtree::platform {

// The page unpacks the game's folder there.
std::filesystem::path program_file() { return "/game/player"; }

}  // namespace cardtree::platform
