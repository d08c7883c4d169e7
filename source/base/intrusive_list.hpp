// A doubly linked list that never allocates.
#pragma once

namespace urchin {

/// Items in the order in which they were added. Each `T` has its own links, `older` and `newer`, so
/// adding an item cannot fail. The list does not own its items.
template <class T>
class IntrusiveList {
 public:
  T* oldest() const { return oldest_; }
  T* newest() const { return newest_; }
  bool empty() const { return !oldest_; }

  void add(T& item) {
    item.older = newest_;
    item.newer = nullptr;
    (newest_ ? newest_->newer : oldest_) = &item;
    newest_ = &item;
  }
  void remove(T& item) {
    (item.older ? item.older->newer : oldest_) = item.newer;
    (item.newer ? item.newer->older : newest_) = item.older;
  }

 private:
  T* oldest_ = nullptr;
  T* newest_ = nullptr;
};

}  // namespace urchin
