// The bounds-checking layer. It asks the adapter for sizes, and lets a call through if the adapter
// gives no answer.
#pragma once

#include "base/status.hpp"
#include "layers/call.hpp"

namespace urchin::layers {

/// Applies the spec's `bounds` and `rows` tags through the functions below. Its definition is
/// generated.
Status checkBounds(const Call& call);

Status checkRange(const char* name, ur_mem_handle_t buffer, size_t offset, size_t size);
Status checkRange(const char* name, ur_mem_handle_t buffer, ur_rect_offset_t origin,
                  ur_rect_region_t region, size_t rowPitch, size_t slicePitch);
Status checkRange(const char* name, ur_mem_handle_t image, ur_rect_offset_t origin,
                  ur_rect_region_t region);
Status checkRange(const char* name, ur_queue_handle_t queue, const void* pointer, size_t offset,
                  size_t size);
Status checkRows(const char* name, ur_queue_handle_t queue, const void* pointer, size_t pitch,
                 size_t width, size_t height);

}  // namespace urchin::layers
