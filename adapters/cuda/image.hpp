// The storage of an image on one device.
#pragma once

#include "core/memory/mem.hpp"
#include "cuda/driver.hpp"

namespace urchin {

/// A CUDA array, which kernels access through a surface object.
class Image {
 public:
  explicit Image(Device& device) : device_(device) {}
  Image(const Image&) = delete;
  ~Image();

  /// Fails for a format that CUDA arrays do not support.
  static Status check(const ImageShape& shape);
  /// Fails for a format that the compiler's image functions would misread.
  static Status checkForKernel(const ImageShape& shape);
  static Result<std::shared_ptr<Image>> create(Context& context, Device& device,
                                               const ImageShape& shape);

  CUarray array() const { return array_; }
  ur_native_handle_t handle() const { return surface_; }

 private:
  Device& device_;
  CUarray array_ = nullptr;
  size_t bytes_ = 0;
  CUsurfObject surface_ = 0;
};

}  // namespace urchin
