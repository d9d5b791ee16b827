#include "core/table/wording.h"

#include "core/error.h"
#include "core/text.h"

namespace reglab::tabular {
namespace {

constexpr std::size_t kMaxListed = 12;

std::string count_text(std::size_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

}  // namespace

std::string fill(std::string_view pattern, std::initializer_list<Word> words) {
  std::string text;
  const Word* word = words.begin();
  bool one = false;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    const std::string_view slot = pattern.substr(open + 1, close - open - 1);
    text += pattern.substr(0, open);
    pattern.remove_prefix(close + 1);
    if (const std::size_t bar = slot.find('|'); bar != std::string_view::npos) {
      text += one ? slot.substr(0, bar) : slot.substr(bar + 1);
      continue;
    }
    if (word->is_count) {
      one = word->count == 1;
      text += count_text(word->count);
    } else if (slot.empty()) {
      text += word->text;
    } else {
      text += in_quotes(word->text);
    }
    ++word;
  }
  text += pattern;
  return text;
}

void refuse(std::string_view pattern, std::initializer_list<Word> words) { throw Error(fill(pattern, words)); }

void Listing::add(std::string_view item) {
  if (++size_ > kMaxListed + 1) return;
  if (size_ > 2) head_ += ", ";
  head_ += last_;
  last_ = item;
}

std::string Listing::text() const {
  if (size_ > kMaxListed + 1) return fill("{} and {} more", {head_, size_ - kMaxListed});
  return size_ < 2 ? last_ : fill("{} and {}", {head_, last_});
}

std::string default_name(std::size_t index) { return "Column " + std::to_string(index + 1); }

std::string UniqueNames::claim(const std::string& name) {
  const auto [entry, fresh] = uses_.try_emplace(name, 1);
  std::string unique = name;
  for (bool free = fresh; !free; free = uses_.try_emplace(unique, 1).second) {
    unique = fill("{} ({})", {name, ++entry->second});
  }
  return unique;
}

}  // namespace reglab::tabular
