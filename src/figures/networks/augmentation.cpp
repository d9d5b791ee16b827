// Twin networks on handwritten digits. One sees each training digit shifted and rotated afresh at every step.
#include <array>
#include <cmath>

#include "draw/numbers.h"
#include "draw/tiles.h"
#include "figures/networks/digit_pad.h"
#include "figures/networks/digit_twins.h"
#include "figures/networks/sentences.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

constexpr std::array kReadings{"plainReading", "regularizedReading"};
constexpr std::array kMixUps{"plainSixNine", "regularizedSixNine"};

/// In the order of the parameter's choices.
enum class Showing { kBatch, kTest, kDraw };

class Augmentation : public DigitTwins {
 public:
  void update(const State& state) override {
    showing_ = static_cast<Showing>(state.choice("view"));
    pad_.update(state);
    centered_ = state.flag("centered");
    if (inputs_.changed(state, {"seed", "count"})) make_twins(training_of(state), state.seed());
    set_targets(state, Regularizer::kAugmentation);
  }

  void draw(Scene& scene, Rect area) const override {
    const std::optional<Rect> detail = draw_frame(scene, area, /*detail_first=*/true);
    if (!detail) return;
    if (showing_ == Showing::kBatch) draw_batch(scene, *detail);
    if (showing_ == Showing::kTest) draw_test(scene, *detail);
    if (showing_ == Showing::kDraw) draw_pad(scene, *detail);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    std::vector<Readout> all;
    for (const int twin : {kPlain, kRegularized}) {
      all.push_back(test_readout(twin));
      if (showing_ == Showing::kDraw) {
        all.push_back({.key = kReadings[twin],
                       .label = fill("{}: reads the drawn digit as", {name(twin)}),
                       .value = has_readings() ? 1.0 * reading(twin) : NAN,
                       .drawn = has_readings() ? count_text(reading(twin)) : "–"});
      }
      if (showing_ == Showing::kTest)
        all.push_back({kMixUps[twin], fill("{}: test digits with 6 and 9 mixed up", {name(twin)}), mix_ups(twin)});
    }
    if (showing_ == Showing::kTest) all.push_back(disagreements_readout(shown_.answers));
    all.push_back(final_step_readout(kDigitSteps));
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all = DigitTwins::statements();
    if (has_readings()) {
      say(all,
          fill("The plain network reads the drawn digit as {}, and the augmented one as {}.",
               {reading(kPlain), reading(kRegularized)}),
          {kReadings[kPlain], kReadings[kRegularized]});
    }
    say(all, mix_ups_sentence(), {kMixUps[kPlain], kMixUps[kRegularized]});
    return all;
  }

  [[nodiscard]] Sheet plotted() const override {
    if (!has_readings()) return DigitTwins::plotted();
    Sheet sheet{.columns = {"Digit", "Plain: probability", "Augmented: probability"},
                .reveals = {{}, {kReadings[kPlain]}, {kReadings[kRegularized]}}};
    for (int digit = 0; digit < kClasses; ++digit) {
      sheet.add({1.0 * digit, shown_.probabilities[kPlain][digit], shown_.probabilities[kRegularized][digit]});
    }
    return sheet;
  }

  [[nodiscard]] Changes stroke(Point to, bool begins) const override { return pad_.stroke(to, begins); }
  [[nodiscard]] Changes drag(int /*handle*/, Point to) const override { return pad_.move_pen(to); }
  [[nodiscard]] Changes toggle(int /*handle*/) const override { return pad_.toggle_pen(); }
  [[nodiscard]] Changes remove(int /*handle*/) const override { return pad_.remove_last_stroke(); }

  [[nodiscard]] Changes press(std::string_view action, const State& state) const override {
    return action == "clear" ? DigitPad::clear() : DigitTwins::press(action, state);
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& state) const override {
    return key != "clear" || (showing_ == Showing::kDraw && !state["strokes"].numbers.empty());
  }

 private:
  /// What is drawn of the twins at one step. Only the view that is showing has its part filled in.
  struct Drawing {
    /// The next step's digits, as each twin sees them.
    std::array<Examples, 2> batches;
    Answers answers;
    /// Of each class, for the reader's digit.
    std::array<std::vector<float>, 2> probabilities;
  };

  void clear_drawing() override { shown_ = {}; }

  Job<Done> start_work() override {
    co_await start_training();
    Drawing next;
    if (showing_ == Showing::kTest) next.answers = co_await start_answers();
    for (const int twin : {kPlain, kRegularized}) {
      const Network& network = runs[twin].network();
      if (showing_ == Showing::kBatch)
        next.batches[twin] = network.next_batch(twin == kPlain ? Strengths{} : next_strengths());
      if (showing_ == Showing::kDraw && !pad_.blank())
        next.probabilities[twin] = network.probabilities(centered_ ? centered(pad_.pixels()) : pad_.pixels());
    }
    shown_ = std::move(next);
    co_return {};
  }

  [[nodiscard]] bool has_readings() const { return !shown_.probabilities[kPlain].empty(); }
  [[nodiscard]] int reading(int twin) const { return chosen_class(shown_.probabilities[twin]); }

  /// How many test digits it reads as 9 that are 6, or as 6 that are 9. NaN without answers.
  [[nodiscard]] double mix_ups(int twin) const {
    const std::vector<int>& answers = shown_.answers[twin];
    double count = answers.empty() ? NAN : 0;
    for (int row = 0; row < std::ssize(answers); ++row) {
      count += std::min(answers[row], truth(row)) == 6 && std::max(answers[row], truth(row)) == 9;
    }
    return count;
  }

  [[nodiscard]] std::string mix_ups_sentence() const {
    if (shown_.answers[kPlain].empty()) return "";
    return fill("Mix-ups of 6 and 9: plain {}, augmented {}.", {mix_ups(kPlain), mix_ups(kRegularized)});
  }

  void draw_batch(Scene& scene, Rect area) const {
    draw_tile_heading(scene, area, "What the augmented twin sees next",
                      "In grey is the original, as the plain twin sees it.");
    const auto& [originals, altered] = shown_.batches;
    std::vector<float> pixels(kDigitPixels);
    const TileOptions options{
        .side = kDigitSide, .count = altered.rows(), .negative = {Role::kAxis, 0.4}, .positive = role(kRegularized)};
    draw_tiles(scene, area, options, [&](int row) {
      for (int pixel = 0; pixel < kDigitPixels; ++pixel) {
        const float ink = altered.row(row)[pixel];
        pixels[pixel] = std::lerp(-originals.row(row)[pixel], ink, std::min(1.0F, 3 * ink));
      }
      const std::string label = count_text(altered.targets[row]);
      return Tile{.pixels = pixels, .caption = {{label, Role::kMuted}}, .tooltip = {{"Taught as", label}}};
    });
  }

  void draw_test(Scene& scene, Rect area) const {
    const Rect line = area.take_bottom(22);
    if (scene.shows(kMixUps[kPlain]) && scene.shows(kMixUps[kRegularized]))
      scene.text(mix_ups_sentence(), {line.x, line.centre().y}, {kLabelFont});
    draw_disagreements(scene, area, shown_.answers);
  }

  void draw_pad(Scene& scene, Rect area) const {
    draw_tile_heading(scene, area, "Draw a digit for both twins",
                      pad_.full()         ? "The pad is full. Press Clear."
                      : step_shown() == 0 ? "They can only guess until you train them."
                      : centered_         ? "Make it as tall as the box. It is then centred."
                                          : "They read it just where it is drawn.");
    std::vector<Rect> places;
    if (scene.narrow()) {
      places = columns(area.take_bottom(84), {1, 1}, 16);
      const double side = std::floor(area.height - 10);
      pad_.draw(scene, {std::round(area.centre().x - side / 2), area.y, side, side});
    } else {
      const double side = std::floor(std::min(area.height, 0.56 * area.width));
      pad_.draw(scene, {area.x, area.y, side, side});
      places = rows({area.x + side + 18, area.y, area.width - side - 18, side}, {1, 1}, 14);
    }
    for (const int twin : {kPlain, kRegularized}) draw_reading(scene, places[twin], twin);
  }

  /// A twin's answer, over a bar for the probability of each digit.
  void draw_reading(Scene& scene, Rect area, int twin) const {
    const bool known = has_readings() && scene.shows(kReadings[twin]);
    draw_row_label(scene, area,
                   {fill("{} reads {}", {name(twin), known ? count_text(reading(twin)) : "?"}), role(twin)}, {});
    const double labels = area.take_bottom(16).centre().y + 1;
    const std::vector<Rect> tracks = columns(area, std::vector<double>(kClasses, 1), 3);
    for (int digit = 0; digit < kClasses; ++digit) {
      Rect track = tracks[digit];
      const bool chosen = known && digit == reading(twin);
      scene.add(Box{track, Role::kWash, {}, 2});
      scene.text(count_text(digit), {track.centre().x, labels},
                 {chosen ? kLabelFont : kSmallFont, chosen ? role(twin) : Role::kMuted, Align::kCentre});
      if (!known) continue;
      const double probability = shown_.probabilities[twin][digit];
      if (scene.pointer && track.contains(*scene.pointer))
        scene.tooltip(*scene.pointer, {{fill("Probability of {}", {digit}), percent(probability), role(twin)}});
      scene.add(Box{track.take_bottom(probability * track.height), role(twin), {}, 2});
    }
  }

  Inputs inputs_;
  Showing showing_ = Showing::kBatch;
  DigitPad pad_;
  bool centered_ = true;
  Drawing shown_;
};

const Listing kListing{[] {
  return Definition{
      .name = "augmentation",
      .title = "Data augmentation",
      .height = kDigitsHeight,
      .parameters = with_schedule(
          {scheduled({.key = "shift", .label = "Shift (pixels)", .initial = 1.5, .range = {0, 8}, .step = 0.5}),
           scheduled({.key = "rotation", .label = "Rotation (°)", .initial = 12, .range = {0, 180}}),
           choice_parameter("view", "Show", Place::kMain, {{"batch", "Batch"}, {"test", "Test"}, {"draw", "Draw"}}),
           digit_count_parameter(),
           learning_rate_parameter(0.2),
           {.key = "centered", .label = "Centre my digit", .kind = Kind::kFlag, .initial = 1, .place = Place::kFolded},
           strokes_parameter(),
           step_parameter(kDigitSteps),
           seed_parameter(1)}),
      .layers = {{.key = "detail",
                  .label = "Altered digits, test digits or the pad",
                  .includes = {"readings", "disagreements", kMixUps[0], kMixUps[1]},
                  .room = kDigitDetailRoom},
                 {.key = "readings",
                  .label = "What the twins read on the pad",
                  .includes = {kReadings[0], kReadings[1]}},
                 digit_curves_layer()},
      .actions = {{"clear", "Clear"}, {"reseed", "New digits", Place::kFolded}},
      .playback = training_playback(kDigitSteps, 20),
      .presets = {{"trained", "A little movement cuts the error", "step=1200"},
                  {"too-far", "Too large a shift", "shift=8&step=1200"},
                  {"any-angle", "At any angle, 6 becomes 9", "rotation=180&view=test&step=1200"},
                  {"off-centre", "A 1 drawn off centre", "view=draw&centered=false&strokes=48,82,0;39,18,1&step=1200"}},
      .asset = "digits",
      .make = make<Augmentation>};
}};

}  // namespace
}  // namespace reglab
