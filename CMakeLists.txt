cmake_minimum_required(VERSION 3.28)
project(reglab LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# No fused multiply-add, fast-math or relaxed SIMD: a link must give the same numbers everywhere.
add_compile_options(-ffp-contract=off)
if(EMSCRIPTEN)
  add_compile_options(-Os -DNDEBUG -fwasm-exceptions -msimd128)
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
add_layer(draw USES core)
add_layer(figure USES draw nlohmann_json::nlohmann_json)
add_layer(figures USES figure)
add_layer(api USES figure)

add_dependencies(draw generated)
target_include_directories(draw PRIVATE "${generated}")

if(EMSCRIPTEN)
  # Eigen vectorises through Emscripten's SSE2 headers. Every layer that sees Eigen must agree on that.
  target_compile_options(core PRIVATE -O3 PUBLIC -msse2)
  # The table reader is mostly decisions and sentences, where size matters more than speed.
  file(GLOB table_sources CONFIGURE_DEPENDS src/core/table/*.cpp)
  list(FILTER table_sources EXCLUDE REGEX "/(cell|row)\\.cpp$")
  set_source_files_properties(${table_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # The linear solvers spend their time in a few hand-vectorised loops, so the rest is compiled for size.
  file(GLOB linear_sources CONFIGURE_DEPENDS src/core/linear/*.cpp src/core/diabetes.cpp src/core/job.cpp)
  set_source_files_properties(${linear_sources} src/api/linear_calls.cpp PROPERTIES COMPILE_OPTIONS -Oz)
  list(FILTER linear_sources INCLUDE REGEX "/(kernels|gram|summary|homotopy|elastic|hessian|system|ridge|row_space)\\.cpp$")
  set_source_files_properties(${linear_sources} PROPERTIES COMPILE_OPTIONS -Os)
  # A network spends its time in kernels.cpp, units.cpp and updater.cpp.
  set_source_files_properties(src/core/network/network.cpp src/core/network/perceptron.cpp src/core/network/examples.cpp
                              PROPERTIES COMPILE_OPTIONS -Os)
  set_source_files_properties(src/core/network/options.cpp src/core/dropout.cpp src/core/toy_data.cpp
                              src/api/network_calls.cpp src/api/dropout_calls.cpp PROPERTIES COMPILE_OPTIONS -Oz)
  include(cmake/Module.cmake)
endif()

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
