# A plug-in that holds the static libraries, and a host that knows nothing of cardtree.
cmake_minimum_required(VERSION 3.25)
project(plugin CXX)

find_package(cardtree 1.0 REQUIRED)
add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE cardtree::view)
target_link_options(plugin PRIVATE LINKER:--no-undefined)

file(CONFIGURE OUTPUT host.cpp CONTENT [[
extern "C" int draw_sample(const char* data_folder);
int main(int, char** argv) { return draw_sample(argv[1]); }
]])
add_executable(host ${PROJECT_BINARY_DIR}/host.cpp)
target_link_libraries(host PRIVATE plugin)
