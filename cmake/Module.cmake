# The WebAssembly module and its JavaScript loader, which web/build bundles into dist/reglab.js.
add_layer(platform USES api)

add_executable(reglab)
link_whole(reglab platform api)

# REGLAB_QUICK=1 in the environment skips the slow size optimisation of the link.
if("$ENV{REGLAB_QUICK}")
  target_link_options(reglab PRIVATE -O1 --profiling-funcs)
else()
  target_link_options(reglab PRIVATE -O3)
endif()

# "worker" makes the loader test for a document before it uses one, which lets it run in Node too.
target_link_options(
  reglab PRIVATE --no-entry -sMODULARIZE -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sENVIRONMENT=web,worker
  -sINCOMING_MODULE_JS_API=instantiateWasm,canvas,onAbort -sEXPORTED_RUNTIME_METHODS=HEAPU8 -Wno-version-check)
set_target_properties(reglab PROPERTIES SUFFIX .cjs)
