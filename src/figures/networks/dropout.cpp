// One input's pass through a small network, with a fresh mask at each step. The units are tanh, because a ReLU that
// outputs 0 would look as if it had been dropped.
#include <array>
#include <cmath>

#include "core/base/random.h"
#include "core/network/perceptron.h"
#include "draw/network_diagram.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/plot.h"
#include "figures/networks/schedule.h"
#include "figures/networks/sentences.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

constexpr int kInputs = 3;
constexpr int kWidth = 8;
constexpr int kDroppable = 2 * kWidth;
constexpr int kStepsShown = 30;
constexpr int kFinalStep = 100'000;
constexpr std::array kLayerNames{"Input", "Hidden 1", "Hidden 2", "Output"};
constexpr std::array kOutputs{"output1", "output2"};

class DropoutFigure : public ScheduledFigure {
 public:
  void update(const State& state) override {
    rates_ = stretches_of(state, "rate", state.integer("step"));
    step_ = state.integer("step");
    furthest_step_ = std::max(step_, seed_ == state.seed() ? furthest_step_ : 0);
    seed_ = state.seed();
    const bool training = state.text("mode") == "training";
    dropout_ = {.rate = training ? rate_of(step_) : next_rate(),
                .scaling = static_cast<Scaling>(state.choice("scaling")),
                .training = training};
    network_.emplace(NetworkOptions{.layers = {kInputs, kWidth, kWidth, 2},
                                    .activation = Activation::kTanh,
                                    .loss = Loss::kCrossEntropy,
                                    .seed = seed_});
    Random random(seed_, Stream::kData);
    for (float& value : input_) {
      const double size = std::round(random.uniform(50, 150)) / 100;
      value = static_cast<float>(random.below(2) == 0 ? size : -size);
    }
    now_ = pass(step_);
    before_ = pass(step_ - 1);

    int total_dropped = 0;
    recent_.clear();
    for (int step = 1; step <= step_; ++step) {
      const double rate = rate_of(step);
      int dropped = 0;
      for (const std::uint32_t layer : {1, 2}) {
        const Mask mask({seed_, static_cast<std::uint32_t>(step - 1), layer});
        for (int unit = 0; unit < kWidth; ++unit) dropped += !mask.keeps(unit, rate);
      }
      total_dropped += dropped;
      if (step > step_ - kStepsShown)
        recent_.push_back(
            {.step = step, .share = 1.0 * dropped / kDroppable, .running = 1.0 * total_dropped / (step * kDroppable)});
    }
  }

  void draw(Scene& scene, Rect area) const override {
    auto places = lay_out(scene, area, {{"network", 3, 350}, {"history", 2, 180}});
    if (places[0]) {
      draw_title(scene, *places[0], title());
      network_diagram(scene, *places[0], diagram(scene));
    }
    if (places[1]) draw_history(scene, *places[1]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const double share = step_ == 0 ? 0 : recent_.back().running;
    double factor = step_ == 0 && dropout_.training ? 1 : kept_factor(dropout_);
    if (dropout_.training && step_ > 0 && dropout_.rate == 1) factor = NAN;  // There can be no survivors.
    return {
        {"dropped", "Dropped now", 1.0 * dropped(), fill("{} of {}", {dropped(), kDroppable}), Role::kDropout},
        on_drawing({"runningShare", "Dropped so far", share, percent(share)}),
        {"rate", next_rate() == dropout_.rate ? "Dropout rate" : "Next step’s rate", next_rate(), percent(next_rate())},
        {"factor", "Survivors scaled", factor, std::isnan(factor) ? "–" : "× " + fixed(factor, 2)},
        {"droppable", "Hidden neurons", kDroppable},
        {kOutputs[0], "Output 1", now_.back().activations[0]},
        {kOutputs[1], "Output 2", now_.back().activations[1]}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const auto& outputs = now_.back().activations;
    std::vector<Statement> all{
        {as_sentence(title())},
        {fill("{} of {} hidden neurons are dropped, at a rate of {}.", {dropped(), kDroppable, rounded(dropout_.rate)}),
         {"dropped"}},
        {fill("The outputs are {} and {}.", {fixed(outputs[0], 2), fixed(outputs[1], 2)}), {kOutputs[0], kOutputs[1]}}};
    say(all, changes_sentence("The rate", rates_));
    return all;
  }

  [[nodiscard]] Sheet data() const override {
    return {.columns = {"x1", "x2", "x3"}, .values = {input_.begin(), input_.end()}};
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Neuron", "Kept (1) or dropped (0)", "Sends on"},
                .reveals = {{}, {"mask"}, {"mask", kOutputs[0], kOutputs[1]}}};
    for (std::size_t layer = 0; layer < now_.size(); ++layer) {
      for (std::size_t unit = 0; unit < now_[layer].kept.size(); ++unit) {
        sheet.add(fill("{}, neuron {}", {kLayerNames[layer], unit + 1}),
                  {now_[layer].kept[unit] ? 1.0 : 0.0, now_[layer].activations[unit]});
      }
    }
    return sheet;
  }

  /// Nobody plays this run to its end, so the timeline covers the steps that the reader has seen.
  [[nodiscard]] Timeline timeline(const State& state) const override {
    Timeline timeline = ScheduledFigure::timeline(state);
    timeline.length = std::max({kStepsShown, furthest_step_, timeline.changes.empty() ? 0 : timeline.changes.back()});
    return timeline;
  }

  [[nodiscard]] int last_step(const State& state) const override {
    return dropout_.training ? Figure::last_step(state) : step_;
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& /*state*/) const override {
    return (key != "play" && key != "step") || dropout_.training;
  }

  [[nodiscard]] Role tint(std::string_view /*key*/) const override { return Role::kDropout; }

 private:
  struct Tally {
    int step;
    double share;
    double running;
  };

  [[nodiscard]] double next_rate() const { return rates_.back().value; }

  /// The rate with which this step was taken. Steps count from 1.
  [[nodiscard]] double rate_of(int step) const {
    return std::prev(std::ranges::upper_bound(rates_, std::max(step - 1, 0), {}, &Stretch::from))->value;
  }

  [[nodiscard]] std::vector<LayerTrace> pass(int step) {
    network_->set_strengths({.dropout = dropout_.training ? rate_of(step) : dropout_.rate});
    if (!dropout_.training) return network_->trace(input_, {.scaling = dropout_.scaling});
    if (step <= 0) return network_->trace(input_);
    return network_->trace(
        input_, {.mode = Mode::kTraining, .step = static_cast<std::uint32_t>(step - 1), .scaling = dropout_.scaling});
  }

  [[nodiscard]] int dropped() const {
    int count = 0;
    for (const LayerTrace& layer : now_) count += static_cast<int>(std::ranges::count(layer.kept, false));
    return count;
  }

  [[nodiscard]] std::string title() const {
    if (!dropout_.training) return "Inference: every neuron takes part";
    return step_ == 0 ? "The whole network, before dropout" : fill("Training step {}", {step_});
  }

  [[nodiscard]] std::vector<NeuronLayer> diagram(const Scene& scene) const {
    const double transition = scene.transition;
    std::vector<NeuronLayer> layers;
    for (int layer = 0; layer < static_cast<int>(now_.size()); ++layer) {
      layers.push_back({kLayerNames[layer]});
      for (int unit = 0; unit < static_cast<int>(now_[layer].kept.size()); ++unit) {
        const bool kept = now_[layer].kept[unit];
        // A neuron keeps its last value while it fades out.
        Neuron neuron{(kept || transition == 1 ? now_ : before_)[layer].activations[unit],
                      std::lerp(before_[layer].kept[unit] ? 1.0 : 0.0, kept ? 1.0 : 0.0, transition)};
        const bool output = layer + 1 == std::ssize(now_);
        if (layer > 0 && !scene.shows(output ? kOutputs[unit] : "mask")) neuron = {.activation = NAN};
        if (!output) {
          const auto weights = network_->weights(layer, unit);
          neuron.weights.assign(weights.begin(), weights.end());
        }
        layers.back().neurons.push_back(neuron);
      }
    }
    return layers;
  }

  /// The rate across the chart that ends at `last`, with a riser between the steps on either side of a change.
  [[nodiscard]] Points rate_line(double last) const {
    Points line{{0, rates_[0].value}};
    for (const Stretch& stretch : std::span(rates_).subspan(1)) {
      line.push_back({stretch.from + 0.5, line.back().y});
      line.push_back({stretch.from + 0.5, stretch.value});
    }
    line.push_back({last, next_rate()});
    return line;
  }

  void draw_history(Scene& scene, Rect area) const {
    // One step beyond the last, to show the rate that comes next.
    const double last = std::max(step_ + 1, kStepsShown);
    const SymbolStyle each{{Role::kDropout, 0.75}, Symbol::kRing, 2.6};
    std::vector<KeyEntry> key;
    if (scene.shows("eachStep")) key.push_back({"each step", each});
    if (scene.shows("running")) key.push_back({"so far", {Role::kDropout, Symbol::kLine}});
    Plot plot(scene, area,
              {.title = scene.narrow() ? "" : "Step by step",
               .x = {.title = "Training step", .range = {last - kStepsShown, last}, .least_step = 1},
               .y = {.title = "Fraction dropped", .range = {0, 1}, .percent = true, .measures = "runningShare"},
               .key = key});
    plot.curve(rate_line(last), {.color = Role::kAxis, .width = 1.3, .dash = 4, .label = "rate", .label_at = 1});
    Points shares;
    Points running;
    for (const Tally& tally : recent_) {
      shares.push_back({1.0 * tally.step, tally.share});
      running.push_back({1.0 * tally.step, tally.running});
    }
    if (scene.shows("eachStep")) plot.dots(shares, each, "One step");
    plot.curve(running, {.color = Role::kDropout, .name = "So far", .layer = "running", .readout = "runningShare"});
    if (step_ > 0) plot.reading("runningShare", running.back(), {Role::kDropout}, percent(running.back().y));
    if (step_ == 0) plot.label({kStepsShown / 2.0, dropout_.rate < 0.5 ? 0.65 : 0.2}, "No steps yet");
    plot.finish();
  }

  std::uint32_t seed_ = 0;
  int step_ = 0;
  int furthest_step_ = 0;
  std::vector<Stretch> rates_;
  /// Of the pass on show.
  Dropout dropout_;
  std::optional<Perceptron> network_;
  std::array<float, kInputs> input_{};
  std::vector<LayerTrace> now_;
  std::vector<LayerTrace> before_;
  std::vector<Tally> recent_;
};

const Listing kListing{[] {
  return Definition{
      .name = "dropout",
      .title = "Dropout",
      .hint =
          "A circle shows what its neuron sends on: red if positive, blue if negative. A cross marks a dropped one.",
      .height = {.wide = 340, .narrow = 550},
      .parameters = with_schedule(
          {scheduled(rate_parameter(0.3)),
           choice_parameter("mode", "Mode", Place::kMain, {{"training", "Training"}, {"inference", "Inference"}}),
           choice_parameter("scaling", "Scaling", Place::kFolded, {{"inverted", "Inverted"}, {"classic", "Classic"}}),
           step_parameter(kFinalStep), seed_parameter(1)}),
      .layers = {{.key = "network", .label = "The network", .includes = {"hint"}, .room = {.narrow = 370}},
                 {.key = "mask",
                  .label = "Which neurons are dropped, and what the rest send on",
                  .includes = {"dropped", kOutputs[0], kOutputs[1]}},
                 {.key = "history",
                  .label = "The chart of the steps",
                  .includes = {"eachStep", "running"},
                  .room = {.narrow = 200}},
                 {.key = "eachStep", .label = "The fraction dropped at each step"},
                 {.key = "running", .label = "The fraction dropped so far", .includes = {"runningShare"}}},
      .actions = {{"reseed", "New network", Place::kFolded}},
      .playback =
          Playback{
              .steps_per_second = 1.5, .step_label = "Apply Dropout", .step_first = true, .transition_seconds = 0.3},
      .presets = {{"long-run", "The fraction dropped settles on the rate", "rate=0.3&step=30"},
                  {"heavy", "Most of the network is out", "rate=0.8&step=1"},
                  {"inference", "At inference nothing is dropped", "rate=0.8&step=1&mode=inference"}},
      .make = make<DropoutFigure>};
}};

}  // namespace
}  // namespace reglab
