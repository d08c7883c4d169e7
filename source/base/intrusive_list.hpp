#pragma once

namespace urchin {

/// A list whose items carry their own links, `older` and `newer`, so that adding one cannot fail.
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
