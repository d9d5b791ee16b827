#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

// The sentences of the table reader's notes and errors, and the names of its columns.
namespace reglab::tabular {

/// Text or a count, for `fill`.
struct Word {
  // NOLINTBEGIN(google-explicit-constructor): a brace list of mixed words is the point.
  Word(std::string_view value) : text(value) {}
  Word(const std::string& value) : text(value) {}
  Word(const char* value) : text(value) {}
  Word(std::size_t value) : count(value), is_count(true) {}
  // NOLINTEND(google-explicit-constructor)
  std::string_view text;
  std::size_t count = 0;
  bool is_count = false;
};

/// Replaces each {} with the next word and each {q} with the next word in quotation marks.
/// {one|many} takes no word, and agrees with the last count.
[[nodiscard]] std::string fill(std::string_view pattern, std::initializer_list<Word> words);

/// Throws an Error with the filled pattern.
[[noreturn]] void refuse(std::string_view pattern, std::initializer_list<Word> words = {});

/// "a, b and c", or "a, b, ... and 12 more".
class Listing {
 public:
  void add(std::string_view item);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string text() const;

 private:
  std::string head_;
  std::string last_;
  std::size_t size_ = 0;
};

/// "Column 1" for index 0.
[[nodiscard]] std::string default_name(std::size_t index);

class UniqueNames {
 public:
  /// `name` the first time, then "name (2)" and so on.
  std::string claim(const std::string& name);

 private:
  std::map<std::string, std::size_t> uses_;
};

}  // namespace reglab::tabular
