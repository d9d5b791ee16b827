#include "formats/question_keys.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "model/layers.h"

namespace reglab {
namespace {

std::string trimmed(std::string text) {
  constexpr const char* kSpaces = " \t\r\n";
  text.erase(text.find_last_not_of(kSpaces) + 1);
  return text.erase(0, text.find_first_not_of(kSpaces));
}

/// A backslash keeps a bar, or another backslash, as text.
std::vector<std::string> between_bars(const std::string& text) {
  std::vector<std::string> parts(text.empty() ? 0 : 1);
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '|') {
      parts.emplace_back();
      continue;
    }
    if (text[index] == '\\' && (text[index + 1] == '|' || text[index + 1] == '\\')) ++index;
    parts.back() += text[index];
  }
  for (std::string& part : parts) part = trimmed(part);
  return parts;
}

class Reader {
 public:
  Reader(const Session& session, const Attributes& attributes, Notices& notices)
      : session_(session), attributes_(attributes), notices_(notices) {}

  Question read() {
    read_texts();
    for (const auto step : {&Reader::read_correct, &Reader::check_why, &Reader::read_guess, &Reader::read_veil,
                            &Reader::read_states, &Reader::check_numbers, &Reader::read_guessed}) {
      try {
        (this->*step)();
      } catch (const Error& error) {
        notices_.push_back(notice_of(error));
      }
    }
    question_.posed = !question_.ask.empty() || question_.reveals();
    return question_;
  }

 private:
  [[nodiscard]] std::string text_of(const char* key) const {
    const auto found = attributes_.find(key);
    return found == attributes_.end() ? "" : trimmed(found->second);
  }

  static void check_length(const char* key, const std::string& text) {
    const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    if (std::ranges::count_if(text, starts_character) <= kLongestQuestionText) return;
    refuse("The question is not shown, because a text in {q} is longer than {} characters",
           {key, kLongestQuestionText});
  }

  void read_texts() {
    check_length("ask", question_.ask = text_of("ask"));
    check_length("answer", question_.answer = text_of("answer"));
    question_.options = between_bars(text_of("options"));
    question_.why = between_bars(text_of("why"));
    if (question_.options.size() > kMostOptions) {
      refuse("The question is not shown, because “options” has more than {} choices", {kMostOptions});
    }
    for (const std::string& option : question_.options) {
      if (option.empty()) refuse("The question is not shown, because a choice in “options” is empty");
      check_length("options", option);
    }
    for (const std::string& why : question_.why) check_length("why", why);
  }

  /// The number of an option, from 1; or 0 if the key is not given.
  [[nodiscard]] int option_in(const char* key) const {
    const std::string text = text_of(key);
    if (text.empty()) return 0;
    if (question_.options.empty()) refuse("{q} needs “options” to choose from", {key});
    const Parameter option{.key = key, .kind = Kind::kInteger, .range = {1, 1.0 * question_.options.size()}};
    return static_cast<int>(option.parse(text).number);
  }

  void read_correct() { question_.correct = option_in("correct"); }

  void check_why() {
    const std::size_t count = question_.why.size();
    if (count == 0 || count == question_.options.size()) return;
    question_.why.clear();
    refuse("“why” has {} {sentence|sentences} between bars, but “options” has {} {choice|choices}",
           {count, question_.options.size()});
  }

  void read_guess() {
    const std::string key = text_of("guess");
    if (key.empty()) return;
    if (!question_.options.empty())
      refuse("A question takes “options” or “guess”, not both, so {q} is left out", {key});
    const std::vector<Guess> guesses = guessable(session_);
    const auto found = std::ranges::find(guesses, key, &Guess::key);
    if (found == guesses.end()) refuse("{q} in “guess” is not a number or a curve that can be guessed here", {key});
    question_.guess = *found;
    question_.guess.open = true;
    if (can_veil(key)) question_.veil.push_back(key);
  }

  [[nodiscard]] bool can_veil(std::string_view key) const {
    const auto named = [&](const Readout& readout) { return readout.key == key || readout.part() == key; };
    const auto& layers = session_.definition().layers;
    return std::ranges::find(layers, key, &FigureLayer::key) != layers.end() ||
           std::ranges::any_of(session_.figure().readouts(), named);
  }

  void read_veil() {
    std::string keys = text_of("veil");
    std::ranges::replace(keys, ' ', ',');
    for (const std::string_view key : split(keys, ',')) {
      if (can_veil(key)) {
        question_.veil.emplace_back(key);
      } else if (!key.empty()) {
        notices_.push_back(fill("{q} in “veil” is not a layer or readout of this figure.", {key}));
      }
    }
  }

  Changes settings_in(const char* key) {
    Notices problems;
    Changes changes = read_settings(session_.definition(), text_of(key), problems);
    for (const std::string& problem : problems) notices_.push_back(fill("In {q}: {}", {key, problem}));
    return changes;
  }

  void read_states() {
    if (!text_of("then").empty()) question_.then = settings_in("then");
    if (!text_of("before").empty()) question_.before = settings_in("before");
  }

  void check_numbers() {
    Keys unknown;
    with_numbers(question_.answer, session_, &unknown);
    for (const std::string& why : question_.why) with_numbers(why, session_, &unknown);
    for (const std::string& key : unknown) {
      notices_.push_back(fill("{q} in the answer is not a readout of this figure.", {"{" + key + "}"}));
    }
  }

  void read_guessed() {
    const std::string guessed = text_of("guessed");
    if (guessed.empty()) return;
    if (!question_.reveals()) refuse("“guessed” needs a question to answer");
    if (!question_.options.empty()) question_.choice = option_in("guessed");
    if (!question_.guess.key.empty()) question_.guess.read(guessed);
    question_.guess.open = false;
    question_.committed = true;
  }

  const Session& session_;
  const Attributes& attributes_;
  Notices& notices_;
  Question question_;
};

}  // namespace

Question read_question(const Session& session, const Attributes& attributes, Notices& notices) {
  try {
    return Reader(session, attributes, notices).read();
  } catch (const Error& error) {
    notices.push_back(notice_of(error));
    return {};
  }
}

std::string write_guessed(const Question& question) {
  if (!question.committed) return "";
  if (question.guess.made()) return question.guess.write();
  return question.choice > 0 ? std::to_string(question.choice) : "true";
}

std::vector<Guess> guessable(const Session& session) {
  std::vector<Guess> guesses;
  for (const Readout& readout : session.figure().readouts()) {
    guesses.push_back({.key = readout.part(), .label = readout.label, .percent = printed(readout).ends_with('%')});
  }
  for (const Parameter& parameter : session.definition().parameters) {
    const bool taken = std::ranges::find(guesses, parameter.key, &Guess::key) != guesses.end();
    if (is_numeric(parameter) && parameter.key != "seed" && !taken) guesses.push_back({parameter.key, parameter.label});
  }
  for (const FigureLayer& layer : session.definition().layers) {
    if (layer.sketchable) guesses.push_back({.key = layer.key, .label = layer.label, .sketch = true});
  }
  return guesses;
}

}  // namespace reglab
