// Owns a regular (not immediate) command list.
#pragma once

#include "level_zero/native_context.hpp"

namespace urchin::ze {

/// A command list that is recorded once and then run through an immediate one. It must be neither
/// submitted, changed nor destroyed while it runs.
class RegularList {
 public:
  struct Kind {
    bool isInOrder = true;
    bool isMutable = false;
  };

  explicit RegularList(NativeContextPtr context) : context_(std::move(context)) {}
  RegularList(const RegularList&) = delete;
  ~RegularList() {
    if (handle_) ZE_DISPOSE(zeCommandListDestroy, handle_);
  }

  static Result<std::shared_ptr<RegularList>> create(Context& context, Device& device, Kind kind);

  ze_command_list_handle_t handle() const { return handle_; }
  Status close() { return ZE_CALL(zeCommandListClose, handle_); }

 private:
  NativeContextPtr context_;
  ze_command_list_handle_t handle_ = nullptr;
};

}  // namespace urchin::ze
