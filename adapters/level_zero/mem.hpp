// Buffers and images. Level Zero adds only its images to what source/core/streams provides.
#pragma once

#include "core/streams/mem.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

/// An image's storage on one card.
class Image {
 public:
  Image(ze::NativeContextPtr context, ze_image_handle_t native, bool owned)
      : context_(std::move(context)), native_(native), owned_(owned) {}
  Image(const Image&) = delete;
  ~Image();

  /// Fails for a format that Level Zero cannot describe.
  static Status check(const ImageShape& shape);
  static Result<std::shared_ptr<Image>> create(Context& context, Device& device,
                                               const ImageShape& shape);

  void takeOwnership() { owned_ = true; }
  ze_image_handle_t native() const { return native_; }
  ur_native_handle_t handle() const { return addressOf(native_); }

 private:
  ze::NativeContextPtr context_;
  ze_image_handle_t native_;
  bool owned_;
};

class Mem final : public StreamMem {
 public:
  using StreamMem::StreamMem;

  /// The image is taken to be on the context's first device.
  static Status adoptImage(ur_native_handle_t handle, Context& context,
                           const ur_image_format_t& format, const ur_image_desc_t& desc,
                           const ur_mem_native_properties_t* properties, Ref<Mem>& image);
};

}  // namespace urchin
