#pragma once

#include <list>

namespace urchin {

/// Things that wait for a device, oldest first. A sweep asks about only a few that are unfinished,
/// so its cost does not grow with the list. Successive sweeps reach them all, so one that never
/// finishes holds up no other.
template <class T>
class SweptList {
 public:
  using Items = std::list<T>;
  using Iterator = typename Items::iterator;

  /// The usual number of unfinished items for a sweep to ask about.
  static constexpr size_t kFew = 2;
  static constexpr size_t kAll = static_cast<size_t>(-1);

  SweptList() = default;
  SweptList(const SweptList&) = delete;

  bool empty() const { return items_.empty(); }
  size_t size() const { return items_.size(); }
  Iterator begin() { return items_.begin(); }
  Iterator end() { return items_.end(); }

  /// Moves in the first item of `from`, which needs no memory.
  Iterator append(Items& from) {
    const auto item = from.begin();
    items_.splice(items_.end(), from, item);
    return item;
  }
  void moveOut(Iterator item, Items& to) {
    if (item == cursor_) ++cursor_;
    to.splice(to.end(), items_, item);
  }
  void erase(Iterator item) {
    Items gone;
    moveOut(item, gone);
  }

  /// `tryFinish(item)` removes the item if it has finished, and returns whether it did.
  template <class TryFinish>
  void sweep(size_t mostUnfinished, TryFinish tryFinish) {
    while (!empty() && tryFinish(begin())) {
    }
    for (size_t left = size(), unfinished = 1; left > 1 && unfinished < mostUnfinished; --left) {
      if (cursor_ == end() || cursor_ == begin()) cursor_ = std::next(begin());
      if (!tryFinish(cursor_++)) ++unfinished;
    }
  }

  /// The same from the other end, where short-lived items are.
  template <class TryFinish>
  void sweepNewest(size_t mostUnfinished, TryFinish tryFinish) {
    for (auto after = end(); after != begin() && mostUnfinished != 0;) {
      if (tryFinish(std::prev(after))) continue;
      --after;
      --mostUnfinished;
    }
  }

 private:
  Items items_;
  Iterator cursor_ = items_.end();
};

}  // namespace urchin
