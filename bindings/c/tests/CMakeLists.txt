# The tests and the sample, against an installed package.
cmake_minimum_required(VERSION 3.21)
project(fp_tests C)
find_package(fp REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-g -Wall -Wextra -Wpedantic -Wconversion -Werror)

add_executable(tests main.c game.c math.c misuse.c navigation.c navigation_parity.c network.c
                     physics.c physics_parity.c session.c state.c vehicles.c ../sumo/sumo.c)
target_link_libraries(tests fp::fp)

add_executable(sumo ../sumo/main.c ../sumo/sumo.c)
target_link_libraries(sumo fp::static)
