#include <cstdint>
#include <vector>

#include "api/call.h"
#include "core/dropout.h"

namespace reglab {
namespace {

std::uint32_t counter(const Call& call, const char* key, std::uint32_t fallback) {
  return call.has(key) ? static_cast<std::uint32_t>(call.integer(key, 0, UINT32_MAX)) : fallback;
}

Json apply_dropout(Call& call) {
  call.allow_only({"activations", "rate", "seed", "step", "scaling", "training", "layer", "sample"});
  Dropout dropout{.rate = call.number("rate"), .training = call.flag("training", true)};
  if (call.has("scaling")) dropout.scaling = static_cast<Scaling>(call.choice("scaling", {"inverted", "classic"}));
  const MaskId id{.seed = call.seed(),
                  .step = counter(call, "step", 0),
                  .layer = counter(call, "layer", 1),
                  .sample = counter(call, "sample", 0)};
  const DropoutResult result = dropout_step(call.list("activations"), dropout, id);
  Json reply;
  reply["outputs"] = call.reply(result.outputs);
  reply["kept"] = call.reply(std::vector<float>(result.kept.begin(), result.kept.end()));
  return reply;
}

const Registration kDropoutStep("dropoutStep", apply_dropout);

}  // namespace
}  // namespace reglab
