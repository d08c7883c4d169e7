// A list of pending items that is polled a few items at a time.
#pragma once

#include <list>

namespace urchin {

/// Items that wait for a device to finish some work, oldest first. A sweep polls items and removes
/// the finished ones. It stops after a few unfinished items, so its cost does not grow with the
/// list. The next sweep resumes there, so an item that never finishes does not hold up the others.
template <class T>
class SweptList {
 public:
  using Items = std::list<T>;
  using Iterator = typename Items::iterator;

  /// The usual number of unfinished items after which a sweep stops.
  static constexpr size_t kFew = 2;
  static constexpr size_t kAll = static_cast<size_t>(-1);

  SweptList() = default;
  SweptList(const SweptList&) = delete;

  bool empty() const { return items_.empty(); }
  size_t size() const { return items_.size(); }
  Iterator begin() { return items_.begin(); }
  Iterator end() { return items_.end(); }

  /// Moves the first item of `from` to the end of this list, without allocating.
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

  /// Polls from the oldest item until one is unfinished, then from where the last sweep stopped.
  /// `tryFinish(item)` must remove the item if it has finished, and return whether it did.
  template <class TryFinish>
  void sweep(size_t mostUnfinished, TryFinish tryFinish) {
    while (!empty() && tryFinish(begin())) {
    }
    for (size_t left = size(), unfinished = 1; left > 1 && unfinished < mostUnfinished; --left) {
      if (cursor_ == end() || cursor_ == begin()) cursor_ = std::next(begin());
      if (!tryFinish(cursor_++)) ++unfinished;
    }
  }

  /// Like `sweep`, but always polls backwards from the newest item, to find the short-lived ones.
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
