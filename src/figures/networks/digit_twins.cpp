#include "figures/networks/digit_twins.h"

#include <cmath>
#include <utility>

#include "core/base/wording.h"
#include "draw/panels.h"
#include "draw/tiles.h"
#include "figures/shared/common.h"
#include "model/assets.h"

namespace reglab {
namespace {

constexpr int kWidth = 128;

/// Every figure on the page shares one copy.
const std::shared_ptr<const Examples>& shared_test_digits() {
  static const auto digits = std::make_shared<const Examples>(test_digits(asset("digits")));
  return digits;
}

std::vector<int> disputed_rows(const std::array<std::vector<int>, 2>& answers) {
  std::vector<int> rows;
  for (int row = 0; row < std::ssize(answers[0]); ++row) {
    if (answers[0][row] != answers[1][row]) rows.push_back(row);
  }
  return rows;
}

}  // namespace

Parameter digit_count_parameter() { return count_parameter("count", "Training digits", 1000, {100, 2000}); }

FigureLayer digit_curves_layer() {
  return {.key = "curves",
          .label = "Test errors",
          .includes = {"plainTestError", "regularizedTestError"},
          .room = {.narrow = 240}};
}

Examples DigitTwins::training_of(const State& state) {
  return training_digits(asset("digits"), state.integer("count"), state.seed());
}

void DigitTwins::make_twins(Examples training, std::uint32_t seed) {
  runs.clear();
  add_twins({.options = {.layers = {kDigitPixels, kWidth, kWidth, kClasses},
                         .loss = Loss::kCrossEntropy,
                         .batch_size = 50,
                         .seed = seed},
             .training = std::make_shared<const Examples>(std::move(training)),
             .test = shared_test_digits(),
             .interval = 20});
}

int DigitTwins::truth(int row) { return static_cast<int>(shared_test_digits()->targets[row]); }

std::vector<int> DigitTwins::classify(int twin, int part, const Pass& pass) const {
  constexpr int kPartPixels = kPartRows * kDigitPixels;
  std::vector<float> outputs(kPartRows * kClasses);
  runs[twin].model().predict(std::span(shared_test_digits()->inputs).subspan(part * kPartPixels, kPartPixels), outputs,
                             pass);
  std::vector<int> answers(kPartRows);
  for (int row = 0; row < kPartRows; ++row) answers[row] = chosen_class({&outputs[row * kClasses], kClasses});
  return answers;
}

Job<DigitTwins::Answers> DigitTwins::start_answers() const {
  Answers answers;
  for (const int twin : {kPlain, kRegularized}) {
    for (int part = 0; part < kParts; ++part) {
      for (const int answer : classify(twin, part)) answers[twin].push_back(answer);
      co_yield {.work = runs[twin].forward_work(kPartRows)};
    }
  }
  co_return answers;
}

Readout DigitTwins::disagreements_readout(const Answers& answers) {
  return {"disagreements", "Test digits in dispute",
          answers[kPlain].empty() ? NAN : 1.0 * disputed_rows(answers).size()};
}

Sheet DigitTwins::sheet_of(const std::shared_ptr<const Examples>& examples) const {
  Sheet sheet{{"label"}};
  for (int pixel = 1; pixel <= kDigitPixels; ++pixel) sheet.columns.push_back("pixel" + std::to_string(pixel));
  sheet.made_rows = examples->rows();
  sheet.make_row = [examples](std::size_t row) {
    std::vector<double> cells{examples->targets[row]};
    for (const float pixel : examples->row(static_cast<int>(row))) cells.push_back(std::round(255 * pixel));
    return cells;
  };
  return sheet;
}

std::optional<Rect> DigitTwins::draw_frame(Scene& scene, Rect area, bool detail_first) const {
  if (scene.visibility.hides("curves") && scene.visibility.hides("detail")) return std::nullopt;
  // Part of the drawing, so that exported pictures carry it too.
  scene.paragraph("Digits from MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).",
                  area.take_bottom(scene.narrow() ? 34 : 17));
  area.take_bottom(6);
  std::vector<Panel> panels{{"curves", 5, 220}, {"detail", 6, 320}};
  if (detail_first) std::swap(panels[0], panels[1]);
  const auto places = lay_out(scene, area, panels);
  if (const auto curves = places[detail_first]) {
    draw_curves(scene, *curves,
                {.title = "Test error",
                 .y = {.range = {0, 0.5}, .percent = true, .measures = "plainTestError regularizedTestError"},
                 .test = true,
                 .measure = &Score::error});
  }
  const auto detail = places[!detail_first];
  return detail && draw_failure(scene, *detail) ? std::nullopt : detail;
}

void DigitTwins::draw_disagreements(Scene& scene, Rect area, const Answers& answers) const {
  const std::vector<int> disputes = disputed_rows(answers);
  draw_tile_heading(scene, area,
                    answers[kPlain].empty() || !scene.shows("disagreements")
                        ? "Where the twins disagree"
                        : fill("They disagree on {} of {} test digits", {disputes.size(), kTestDigits}),
                    step_shown() == 0
                        ? "They start out the same. Train them to see where they differ."
                        : fill("In the corner, the true digit. Below, plain’s answer, then {}’s, struck out if wrong.",
                               {method.word}));
  draw_tiles(scene, area, {.side = kDigitSide, .count = static_cast<int>(disputes.size())}, [&](int index) {
    const int row = disputes[index];
    const std::string really = count_text(truth(row));
    Tile tile{.pixels = shared_test_digits()->row(row), .tooltip = {{"Really", really}}, .corner = really};
    for (const int twin : {kPlain, kRegularized}) {
      const std::string answer = count_text(answers[twin][row]);
      tile.caption.push_back({.text = answer, .color = role(twin), .struck = answers[twin][row] != truth(row)});
      tile.tooltip.push_back({name(twin), answer, role(twin)});
    }
    return tile;
  });
}

}  // namespace reglab
