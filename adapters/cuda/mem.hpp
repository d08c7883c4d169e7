// The UR buffer or image. Nearly all of it is the shared `StreamMem`.
#pragma once

#include "core/streams/mem.hpp"
#include "cuda/image.hpp"

namespace urchin {

class Mem final : public StreamMem {
 public:
  using StreamMem::StreamMem;

  static Status adoptImage(ur_native_handle_t, Context&, const ur_image_format_t&,
                           const ur_image_desc_t&, const ur_mem_native_properties_t*, Ref<Mem>&) {
    return cu::unsupported("images in the application's arrays");
  }
};

}  // namespace urchin
