cmake_minimum_required(VERSION 3.28)
project(reglab LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# No fused multiply-add, fast-math or relaxed SIMD: a link must give the same numbers everywhere.
add_compile_options(-ffp-contract=off)
if(EMSCRIPTEN)
  add_compile_options(-Os -DNDEBUG -fwasm-exceptions -msimd128 -fno-rtti)
  # Eigen overflows the default stack.
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
else()
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

include(cmake/Generated.cmake)

add_layer(core USES Eigen3::Eigen FastFloat::fast_float)
target_link_libraries(core PRIVATE nlohmann_json::nlohmann_json)
add_layer(draw USES core)
add_layer(model USES draw)
add_layer(formats USES model nlohmann_json::nlohmann_json)
add_layer(controls USES model)
add_layer(figures USES formats)
add_layer(api USES controls figures)

add_dependencies(draw generated)
target_include_directories(draw PRIVATE "${generated}")

if(EMSCRIPTEN)
  include(cmake/Optimization.cmake)
  include(cmake/Module.cmake)
endif()

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
