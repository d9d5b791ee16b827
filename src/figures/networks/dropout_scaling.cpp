// What one neuron receives from eight others under dropout, beside what each rule would give it at inference.
#include <array>
#include <cmath>
#include <numeric>

#include "core/network/dropout.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/plot.h"
#include "figures/networks/sentences.h"
#include "figures/networks/step_chart.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

/// Each is an activation times its weight. They add up to 10, so every rule can be checked by eye.
constexpr std::array kInputs{0.5, 2.0, 1.0, 1.5, 0.75, 1.25, 2.25, 0.75};
constexpr int kFinalStep = 300;

/// A way to scale: its panel's title, the layer of its steps, and the readout of their mean.
struct Convention {
  const char* title;
  const char* training;
  const char* mean;
};

constexpr Convention kClassic{"Classic: scale at inference", "classicTraining", "classicMean"};
constexpr Convention kInverted{"Inverted: scale in training", "invertedTraining", "invertedMean"};

class DropoutScaling : public Figure {
 public:
  void update(const State& state) override {
    rate_ = state.number("rate");
    classic_ = train(state, Scaling::kClassic);
    inverted_ = train(state, Scaling::kInverted);
  }

  void draw(Scene& scene, Rect area) const override {
    const auto places = lay_out(scene, area, {{"classic"}, {"inverted"}});
    if (places[0]) {
      Plot plot = plot_training(scene, *places[0], kClassic, classic_);
      if (scene.shows("rules")) {
        draw_rule(scene, plot, {.label = "no scaling", .readout = "unscaled"}, unscaled(), 2);
        draw_rule(scene, plot, {.label = "× rate", .readout = "timesRate"}, times_rate(), 7);
        draw_rule(scene, plot, {.label = "× (1 − rate)", .readout = "timesKeep"}, times_keep(), 0);
      }
      finish(plot, kClassic, classic_);
    }
    if (places[1]) {
      Plot plot = plot_training(scene, *places[1], kInverted, inverted_);
      draw_rule(scene, plot, {.label = "no scaling", .readout = "unscaled"}, unscaled(), 0);
      finish(plot, kInverted, inverted_);
    }
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const auto mean = [](const char* key, const char* label, const Training& training) {
      return Readout{key, label, training.mean(), fixed(training.mean(), 2), Role::kDropout};
    };
    const auto rule = [](const char* key, const char* label, double value) {
      return on_drawing({key, label, value, rounded(value)});
    };
    return {mean(kClassic.mean, "Classic: mean in training", classic_), rule("timesKeep", "× (1 − rate)", times_keep()),
            rule("timesRate", "× rate (wrong)", times_rate()),
            mean(kInverted.mean, "Inverted: mean in training", inverted_), rule("unscaled", "No scaling", unscaled())};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all{
        {fill("Eight neurons feed one, and each is dropped at a rate of {}.", {rounded(rate_)})},
        {fill("At inference it receives {} with no scaling, {} when scaled by the keep probability, and {} when scaled "
              "by the rate.",
              {rounded(unscaled()), rounded(times_keep()), rounded(times_rate())}),
         {"unscaled", "timesKeep", "timesRate"}}};
    if (!classic_.each.empty()) {
      say(all,
          fill("In training its mean is {}, or {} with inverted dropout.",
               {rounded(classic_.mean()), rounded(inverted_.mean())}),
          {kClassic.mean, kInverted.mean});
    }
    return all;
  }

  [[nodiscard]] Sheet data() const override {
    return {.columns = {"input"}, .values = {kInputs.begin(), kInputs.end()}};
  }

  [[nodiscard]] Sheet plotted() const override {
    if (classic_.each.empty()) return data();
    Sheet sheet{{"Step", "Classic: received", "Classic: mean so far", "Inverted: received", "Inverted: mean so far"}};
    sheet.reveals = {{}, {kClassic.training, "timesKeep"}, {kClassic.mean}, {kInverted.training}, {kInverted.mean}};
    for (std::size_t index = 0; index < classic_.each.size(); index += index < 9 ? 1 : 10) {
      sheet.add({index + 1.0, classic_.each[index].y, classic_.running[index].y, inverted_.each[index].y,
                 inverted_.running[index].y});
    }
    return sheet;
  }

  [[nodiscard]] Role tint(std::string_view /*key*/) const override { return Role::kDropout; }

 private:
  struct Training {
    Points each;
    Points running;

    [[nodiscard]] double mean() const { return running.empty() ? NAN : running.back().y; }
  };

  static double received(const Dropout& dropout, const MaskId& mask = {}) {
    const std::vector<double> outputs = dropout_step(kInputs, dropout, mask).outputs;
    return std::accumulate(outputs.begin(), outputs.end(), 0.0);
  }

  [[nodiscard]] double unscaled() const {
    return received({.rate = rate_, .scaling = Scaling::kInverted, .training = false});
  }
  [[nodiscard]] double times_keep() const {
    return received({.rate = rate_, .scaling = Scaling::kClassic, .training = false});
  }
  [[nodiscard]] double times_rate() const { return rate_ * unscaled(); }

  [[nodiscard]] Training train(const State& state, Scaling scaling) const {
    Training training;
    double total = 0;
    for (int step = 1; step <= state.integer("step"); ++step) {
      const double sum = received({rate_, scaling}, {state.seed(), static_cast<std::uint32_t>(step - 1)});
      total += sum;
      training.each.push_back({1.0 * step, sum});
      training.running.push_back({1.0 * step, total / step});
    }
    return training;
  }

  static Plot plot_training(Scene& scene, Rect area, const Convention& convention, const Training& training) {
    const SymbolStyle each{{Role::kDropout, 0.4}, Symbol::kRing, 2};
    const bool shown = scene.shows(convention.training);
    std::vector<KeyEntry> key;
    if (shown) key = {{"each step", each}, {"mean so far", {Role::kDropout, Symbol::kLine}}};
    Plot plot(scene, area,
              {.title = convention.title,
               .x = {"Training step", {0, kFinalStep}},
               .y = {.title = "Input received", .range = {0, 24}, .measures = convention.mean},
               .key = key,
               .gutter = 110});
    add_step_cursor(scene, plot, static_cast<int>(training.each.size()));
    if (!shown) return plot;
    plot.dots(training.each, each, "One step");
    for (const Point point : training.each) {
      if (point.y > plot.frame().y.range.high) plot.marker(point, each);
    }
    return plot;
  }

  /// What a rule gives at inference, with its number. The wrong rules are dashed.
  static void draw_rule(const Scene& scene, Plot& plot, CurveStyle style, double received, double dash) {
    style.color = dash > 0 ? Role::kMuted : Role::kInk;
    style.width = 1.5;
    style.dash = dash;
    if (scene.shows(style.readout)) style.label = fill("{}: {}", {style.label, rounded(received)});
    plot.horizontal(received, style);
  }

  static void finish(Plot& plot, const Convention& convention, const Training& training) {
    plot.curve(training.running, {.color = Role::kDropout,
                                  .width = 2.6,
                                  .name = "Mean so far",
                                  .layer = convention.training,
                                  .readout = convention.mean});
    if (!training.running.empty()) plot.reading(convention.mean, training.running.back(), {Role::kDropout}, "");
    plot.finish();
  }

  double rate_ = 0;
  Training classic_;
  Training inverted_;
};

const Listing kListing{[] {
  Parameter step = step_parameter(kFinalStep);
  step.initial = kFinalStep;
  return Definition{
      .name = "dropout-scaling",
      .title = "Scaling for dropout",
      .hint = "Each level line is what a rule gives at inference.",
      .height = {.wide = 320, .narrow = 520},
      .parameters = {rate_parameter(0.3, 0.95), step, seed_parameter(2)},
      .layers =
          {{.key = "classic",
            .label = "Classic dropout",
            .includes = {kClassic.training, "rules"},
            .room = {.narrow = 270}},
           {.key = kClassic.training, .label = "Classic dropout’s steps and their mean", .includes = {kClassic.mean}},
           {.key = "rules", .label = "The three rules for inference", .includes = {"timesKeep", "timesRate"}},
           {.key = "inverted", .label = "Inverted dropout", .includes = {kInverted.training}, .room = {.narrow = 270}},
           {.key = kInverted.training,
            .label = "Inverted dropout’s steps and their mean",
            .includes = {kInverted.mean}}},
      .actions = {{"reseed", "New masks", Place::kFolded}},
      .playback = Playback{.steps_per_second = 50},
      .presets = {{"light", "A light rate tells the rules apart", "rate=0.2"},
                  {"half", "At 0.5 the wrong rule looks right", "rate=0.5"},
                  {"heavy", "Inverted dropout keeps the mean", "rate=0.8"}},
      .make = make<DropoutScaling>};
}};

}  // namespace
}  // namespace reglab
