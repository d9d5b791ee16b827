#pragma once

// A question about a figure, and how far its reader has got. formats/question_keys.h reads one from a link's keys.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/guess.h"
#include "model/session.h"

namespace reglab {

/// What the reader is told after guessing.
struct Reply {
  /// Our own sentence: what they said, and how that compares.
  std::string verdict;
  /// Absent if no answer is the right one, or it is not known yet.
  std::optional<bool> right;
  /// The author's words, with their numbers filled in.
  std::string why;
  std::string answer;
};

struct Question {
  enum class Phase : std::uint8_t { kNone, kAsking, kRevealing, kAnswered };

  bool posed = false;
  std::string ask;
  std::vector<std::string> options;
  /// From 1; or 0, if none is right.
  int correct = 0;
  /// Empty, or one for each option.
  std::vector<std::string> why;
  Keys veil;
  /// The state in which it is asked, as changes to the initial one. Without it, any state will do.
  std::optional<Changes> before;
  Changes then;
  std::string answer;

  bool committed = false;
  /// The option that the reader chose, from 1.
  int choice = 0;
  Guess guess;
  /// The state on show when the reader committed, for a question with no `before`.
  std::optional<Changes> guessed_in;
  /// Written once the figure has come to rest in the revealed state, so that it quotes what was then on screen.
  std::optional<Reply> final_reply;

  /// False for one that is only a line of text, such as an exercise's.
  [[nodiscard]] bool reveals() const;
  [[nodiscard]] Phase phase(const Session& session) const;
  [[nodiscard]] State asked_state(const Session& session) const;
  [[nodiscard]] State revealed_state(const Session& session) const { return asked_state(session).with(then); }
  /// As much as can be said so far.
  [[nodiscard]] Reply reply(const Session& session) const;

  /// Commits the reader to their `choice` or `guess`, and moves the figure. Called again, it plays that again.
  void reveal(Session& session, bool at_once);
  /// Forgets the guess, and takes the figure back.
  void ask_again(Session& session);
  /// Call after each change to the figure.
  void follow(const Session& session);
};

/// The initial state with these changes, and with any table that the figure holds now.
State restated(const Session& session, const Changes& changes);

/// `text`, with each {key} of a readout or a numeric parameter replaced by that number as the figure prints it. Other
/// keys stay as they are, and are added to `unknown`.
std::string with_numbers(std::string_view text, const Session& session, Keys* unknown = nullptr);

}  // namespace reglab
