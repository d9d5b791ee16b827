# The WebAssembly module and its JavaScript loader, which web/build bundles into dist/reglab.js.
FetchContent_MakeAvailable(imgui)
add_library(imgui STATIC)
foreach(part imgui imgui_draw imgui_widgets)
  target_sources(imgui PRIVATE "${imgui_SOURCE_DIR}/${part}.cpp")
endforeach()
target_include_directories(imgui SYSTEM PUBLIC "${imgui_SOURCE_DIR}")
target_compile_options(imgui PRIVATE -Oz -flto -w)
target_compile_definitions(
  imgui PUBLIC ImDrawIdx=unsigned IMGUI_USE_WCHAR32 IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_OBSOLETE_FUNCTIONS
  IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_FILE_FUNCTIONS
  IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS IMGUI_DISABLE_SSE)

add_layer(ui USES controls imgui)
add_layer(platform USES api ui)
target_include_directories(platform PRIVATE "${generated}")
set_source_files_properties(src/platform/context.cpp src/platform/sdl_unused.cpp PROPERTIES COMPILE_OPTIONS --use-port=sdl2)

add_executable(reglab)
link_whole(reglab platform api figures ui)

# The parts of SDL that we leave out. src/platform/sdl_unused.cpp has a stub for each, and says why.
set(declined
    Emscripten_RegisterEventHandlers Emscripten_UnregisterEventHandlers SDL_Init SDL_InitSubSystem SDL_QuitSubSystem
    SDL_WasInit SDL_PushEvent SDL_EventState SDL_GestureDelTouch SDL_GestureAddTouch SDL_GestureQuit
    SDL_CreateRGBSurface SDL_ConvertSurfaceFormat SDL_FreeSurface SDL_GetRenderer SDL_DestroyRendererWithoutFreeing
    emscripten_set_canvas_element_size eglGetProcAddress)
list(TRANSFORM declined PREPEND "-Wl,--wrap=")
target_link_options(reglab PRIVATE ${declined})
# And of the C library, for src/ui/imgui_unused.cpp.
target_link_options(reglab PRIVATE -Wl,--wrap=sscanf)

# REGLAB_QUICK=1 in the environment skips the slow size optimisation of the link.
if("$ENV{REGLAB_QUICK}")
  target_link_options(reglab PRIVATE -O1 --profiling-funcs)
else()
  target_link_options(reglab PRIVATE -O3)
endif()

# "worker" makes the loader test for a document before it uses one, which lets it run in Node too.
target_link_options(
  reglab PRIVATE --no-entry -sMODULARIZE -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sENVIRONMENT=web,worker
  -sINCOMING_MODULE_JS_API=instantiateWasm,canvas,onAbort -sEXPORTED_RUNTIME_METHODS=HEAPU8,specialHTMLTargets
  --use-port=sdl2 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_TRACK_ERRORS=0 -Wno-version-check)
set_target_properties(reglab PROPERTIES SUFFIX .cjs)
