cmake_minimum_required(VERSION 3.25)
project(bot_battle C)

find_package(cardtree 1.0 REQUIRED COMPONENTS c)
add_executable(bot_battle main.c)
target_link_libraries(bot_battle PRIVATE cardtree::c)
