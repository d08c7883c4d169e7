// Buffers, which lie in host memory.
#include "minimal/backend.hpp"

namespace urchin {

Status Mem::createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                         const ur_buffer_properties_t* properties, Ref<Mem>& made) {
  auto* host = static_cast<char*>(flags & kHostPointerFlags ? properties->pHost : nullptr);
  const Layout layout = layoutOfBuffer(size, flags, host);
  if (size > context.devices()[0].get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>())
    return explain(fail(UR_RESULT_ERROR_INVALID_BUFFER_SIZE, "it is too large"), context, layout);
  Ref<Mem> buffer = make<Mem>(context, layout);
  if (flags & UR_MEM_FLAG_USE_HOST_POINTER) {
    buffer->bytes_ = host;
  } else {
    buffer->storage_ = host ? std::vector(host, host + size) : std::vector<char>(size);
    buffer->bytes_ = buffer->storage_.data();
  }
  made = std::move(buffer);
  return {};
}

Status Mem::createPart(Layout layout, Ref<Mem>& made) const {
  // The layout holds the whole buffer, and so its storage.
  made = make<Mem>(context(), std::move(layout));
  made->bytes_ = bytes_ + made->layout().origin;
  return {};
}

}  // namespace urchin
