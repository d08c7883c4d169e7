// What the buffers and images of all adapters share: their layout, queries and bounds checks.
#pragma once

#include <optional>

#include "core/object/object.hpp"

namespace urchin {

struct ImageShape {
  ur_image_format_t format;
  /// Unused dimensions are 1, and so is the array size of a single image.
  ur_image_desc_t desc;

  static Result<ImageShape> of(const ur_image_format_t& format, const ur_image_desc_t& desc);

  Status checkSize(const Device& device) const;
  /// Checks the pitches of host memory that holds a region. A pitch of zero means tightly packed.
  Status checkPitches(const ur_rect_region_t& region, size_t rowPitch, size_t slicePitch) const;
  bool isArray() const;
  size_t pixelSize() const;
  /// The size in pixels as a copy's region counts it: an array's layers are one more dimension.
  ur_rect_region_t extent() const;
};

/// A buffer, a sub-buffer (called a part here), or an image.
class MemBase : public Object<Mem, ur_mem_handle_t> {
 public:
  static constexpr ur_mem_flags_t kAccessFlags =
      UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_WRITE_ONLY | UR_MEM_FLAG_READ_ONLY;
  static constexpr ur_mem_flags_t kHostPointerFlags =
      UR_MEM_FLAG_USE_HOST_POINTER | UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER;

  struct Layout {
    size_t size;
    ur_mem_flags_t flags;
    std::optional<ImageShape> image;
    /// For a part, the whole buffer and the part's offset in it.
    Ref<Mem> whole;
    size_t origin = 0;
    /// For a whole buffer that we created, the address given with USE_HOST_POINTER, or zero. Empty
    /// for anything else.
    std::optional<uintptr_t> host;
  };

  static Layout layoutOfBuffer(size_t size, ur_mem_flags_t flags, const void* host);

  MemBase(Context& context, Layout layout);
  ~MemBase();

  Context& context() const { return *context_; }
  size_t size() const { return layout_.size; }
  /// Null for a buffer.
  const ImageShape* image() const { return layout_.image ? &*layout_.image : nullptr; }
  const Layout& layout() const { return layout_; }

  Status partition(ur_mem_flags_t flags, ur_buffer_create_type_t type,
                   const ur_buffer_region_t& region, Ref<Mem>& part);
  Status query(ur_mem_info_t name, const Reply<ur_mem_info_t>& reply) const;
  Status queryImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const;

  Status checkRange(size_t offset, size_t bytes) const;
  Status checkRegion(const ur_rect_offset_t& origin, const ur_rect_region_t& region) const;

  /// Adds the request and the device's limits to a failure to create a buffer or an image.
  static Status explain(Status failure, const Context& context, const Layout& layout);

 private:
  Ref<Context> context_;
  Layout layout_;
};

}  // namespace urchin
