set(warnings -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)

# add_layer(NAME USES TARGET...) makes src/NAME a target. Its headers are reached through a link of their own, so
# including a layer that is not listed under USES fails to compile.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
  set(root "${CMAKE_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/${name}" "${root}/${name}" SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${name}/*.cpp")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${root}")
  target_link_libraries(${name} PUBLIC ${layer_USES})
  target_compile_options(${name} PRIVATE ${warnings})
endfunction()

# Figures and API calls register themselves, so nothing refers to their objects and a plain link would drop them.
function(link_whole target)
  foreach(layer IN LISTS ARGN)
    target_link_libraries(${target} PRIVATE ${layer})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${layer}>)
  endforeach()
endfunction()
