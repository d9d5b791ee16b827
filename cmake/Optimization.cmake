# Speed where the time goes, and size everywhere else.

# Eigen vectorises through Emscripten's SSE2 headers. Every layer that sees Eigen must agree on that.
target_compile_options(core PRIVATE -O3 PUBLIC -msse2)
foreach(layer draw figure figures api)
  target_compile_options(${layer} PRIVATE -Oz)
endforeach()

# Every frame runs these for each mark, and a browser's first compiler does no inlining of its own.
foreach(file font geometry labels)
  set_source_files_properties(src/draw/${file}.cpp PROPERTIES COMPILE_OPTIONS -Os)
endforeach()

# These are mostly decisions and sentences.
file(GLOB smallest CONFIGURE_DEPENDS src/core/table/*.cpp src/core/linear/*.cpp src/core/diabetes.cpp src/core/job.cpp)
list(FILTER smallest EXCLUDE REGEX "/(cell|row)\\.cpp$")
set_source_files_properties(${smallest} src/core/network/options.cpp src/core/toy_data.cpp
                            src/core/network/run.cpp PROPERTIES COMPILE_OPTIONS -Oz)

# The linear solvers spend their time in a few hand-vectorised loops, and a network in its kernels, units and updater.
set(small ${smallest})
list(FILTER small INCLUDE REGEX "/linear/(kernels|gram|summary|homotopy|system|ridge)\\.cpp$")
set_source_files_properties(${small} src/core/network/network.cpp src/core/network/perceptron.cpp
                            src/core/network/examples.cpp src/core/digits.cpp src/core/dropout.cpp PROPERTIES COMPILE_OPTIONS -Os)
