# Header-only libraries come from the toolchain's prefix. Sources come from the toolchain where it has them, and
# from upstream otherwise.
include(FetchContent)

set(toolchain "$ENV{REGLAB_TOOLCHAIN}")
if(NOT toolchain)
  message(FATAL_ERROR "Run ./build.sh once, then `. scripts/env.sh` before using CMake by hand.")
endif()

# The prefix's include folder also holds native system headers, so expose one library at a time.
function(add_header_library target folder name)
  set(root "${CMAKE_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${toolchain}/env/include/${folder}" "${root}/${name}" SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE "${root}")
endfunction()

add_header_library(Eigen3::Eigen eigen3/Eigen Eigen)
add_header_library(FastFloat::fast_float fast_float fast_float)
add_header_library(nlohmann_json::nlohmann_json nlohmann nlohmann)
target_compile_definitions(nlohmann_json::nlohmann_json INTERFACE JSON_NO_IO JSON_USE_IMPLICIT_CONVERSIONS=0)

function(declare_source name repository tag)
  if(EXISTS "${toolchain}/sources/${name}")
    string(TOUPPER ${name} upper)
    set(FETCHCONTENT_SOURCE_DIR_${upper} "${toolchain}/sources/${name}" CACHE PATH "")
  endif()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} SYSTEM EXCLUDE_FROM_ALL)
endfunction()

declare_source(imgui https://github.com/ocornut/imgui.git 45acd5e0e82f4c954432533ae9985ff0e1aad6d5)
declare_source(googletest https://github.com/google/googletest.git v1.16.0)
