# Speed where the time goes, and size everywhere else. A file that is not listed here is compiled for size.

# -flto is not a link option too, which would have Emscripten build all its own libraries again.
foreach(layer core draw model formats controls figures api)
  target_compile_options(${layer} PRIVATE -Oz -flto)
endforeach()
# Eigen vectorises through Emscripten's SSE2 headers. Every layer that sees Eigen must agree on that.
target_compile_options(core PUBLIC -msse2)

function(optimize level)
  foreach(file IN LISTS ARGN)
    if(NOT EXISTS "${PROJECT_SOURCE_DIR}/src/${file}.cpp")
      message(FATAL_ERROR "cmake/Optimization.cmake lists src/${file}.cpp, which does not exist.")
    endif()
    set_source_files_properties(src/${file}.cpp PROPERTIES COMPILE_OPTIONS ${level})
  endforeach()
endfunction()

# A network's inner loops, and what runs for each cell of a table or each point of a curve.
optimize(-O3 core/network/kernels core/network/units core/network/updater core/network/augmentation
         core/table/cell core/table/row core/base/text
         core/base/random core/data/sine_data core/study/sine_ridge core/study/two_weights)

# The linear solvers spend their time in a few hand-vectorised loops.
optimize(-Os core/linear/kernels core/linear/gram core/linear/summary core/linear/homotopy core/linear/system
         core/linear/ridge)
optimize(-Os core/logistic/kernels core/logistic/design core/logistic/search)
optimize(-Os core/network/network core/network/perceptron core/network/examples core/network/dropout core/data/digits
         core/network/neuron_curves)

# Every frame runs these for each mark, and a browser's first compiler does no inlining of its own.
optimize(-Os draw/font draw/geometry draw/labels)
