#include "figures/networks/twin_failure.h"

#include "core/network/collapse.h"
#include "figures/networks/sentences.h"

namespace reglab {
namespace {

/// The runs that failed in one way.
struct Failed {
  int count = 0;
  /// Whether a plain twin is among them.
  bool plain = false;
};

template <typename Test>
Failed find_failed(std::size_t runs, Test has_failed) {
  Failed failed;
  for (std::size_t index = 0; index < runs; ++index) {
    if (!has_failed(index)) continue;
    ++failed.count;
    failed.plain |= index % 2 == 0;
  }
  return failed;
}

std::string diverged_sentence(Failed failed, std::size_t runs, const Method& method, int step) {
  if (runs > 2)
    return fill("Training stopped at step {}, because {} of the {} networks diverged.", {step, failed.count, runs});
  if (failed.count == 2) return fill("Training stopped at step {}, because both twins diverged.", {step});
  if (failed.plain) return fill("Training stopped at step {}, because the plain twin diverged.", {step});
  return fill("Training stopped at step {}, because the twin with {} diverged.", {step, method.word});
}

std::string collapsed_sentence(Failed failed, std::size_t runs, const Method& method) {
  if (runs > 2) {
    return fill("Training collapsed in {} of the {} networks: most inputs now get one and the same answer.",
                {failed.count, runs});
  }
  if (failed.count == 2) return "Training collapsed in both twins: most inputs now get one and the same answer.";
  if (failed.plain) return "Training collapsed in the plain twin: most inputs now get one and the same answer.";
  return fill("Training collapsed in the twin with {}: most inputs now get one and the same answer.", {method.word});
}

std::string guessing_sentence(Failed failed, std::size_t runs, const Method& method) {
  if (runs > 2)
    return fill("Training has left {} of the {} networks little better than guessing.", {failed.count, runs});
  return fill("Training has left the twin with {} little better than guessing.", {method.word});
}

std::string with_advice(const std::string& sentence, Failed failed, const Method& method) {
  // The method cannot be the cause if a plain twin failed too.
  return join_sentences({sentence, failed.plain ? Method{}.advice : method.advice});
}

/// Test error as a share of what guessing would give.
double error_against_chance(const Run& run) {
  return run.test()->error / (1 - 1.0 / run.trial().options.layers.back());
}

}  // namespace

std::string training_failure(std::span<const Run> runs, const Method& method, int final_step) {
  const int step = runs[0].step();
  const std::size_t count = runs.size();
  const Failed diverged = find_failed(count, [&](std::size_t index) { return runs[index].diverged(); });
  if (diverged.count > 0) return with_advice(diverged_sentence(diverged, count, method, step), diverged, method);

  const Failed collapsed = find_failed(count, [&](std::size_t index) {
    return step > 0 && has_collapsed(runs[index].model(), *runs[index].trial().training);
  });
  if (collapsed.count > 0) return with_advice(collapsed_sentence(collapsed, count, method), collapsed, method);

  if (runs[0].trial().options.loss != Loss::kCrossEntropy) return "";  // Only classes can be guessed.
  // Heavy dropout starts slowly, so it is given half the run.
  const Failed guessing = find_failed(count, [&](std::size_t index) {
    return index % 2 == 1 && 2 * step >= final_step && error_against_chance(runs[index]) > 0.9 &&
           error_against_chance(runs[index - 1]) < 0.7;
  });
  if (guessing.count > 0) return with_advice(guessing_sentence(guessing, count, method), guessing, method);
  return "";
}

}  // namespace reglab
