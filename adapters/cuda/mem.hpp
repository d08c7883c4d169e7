#pragma once

#include "core/mapping.hpp"
#include "core/mem.hpp"
#include "core/replicas.hpp"
#include "cuda/image.hpp"

namespace urchin {

namespace cu {
/// What one device has of a buffer, or of an image.
struct Storage {
  CUdeviceptr address = 0;
  CUarray array = nullptr;
  CUsurfObject surface = 0;
};
}  // namespace cu

class Mem final : public MemBase {
 public:
  Mem(Context& context, Layout layout, Handles<Device> devices, void* host);
  ~Mem();

  static Status createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                             const ur_buffer_properties_t* properties, Ref<Mem>& buffer);
  static Status createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                            const ur_image_desc_t& desc, void* host, Ref<Mem>& image);
  Status createPart(Layout layout, Ref<Mem>& part) const;

  /// The buffer runs to the end of the allocation, and stays on its device.
  static Status adoptBuffer(ur_native_handle_t handle, Context& context,
                            const ur_mem_native_properties_t* properties, Ref<Mem>& buffer);
  static Status adoptImage(ur_native_handle_t, Context&, const ur_image_format_t&,
                           const ur_image_desc_t&, const ur_mem_native_properties_t*, Ref<Mem>&) {
    return cu::lacks("images in the application's arrays");
  }
  /// Brings the contents to the device, where the application may then change them.
  Status exportNative(Device* device, ur_native_handle_t& handle);
  Status describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const;

  Mem& whole() { return layout().whole ? *layout().whole : *this; }
  Mapping& mapping() { return mapping_; }

  /// Its storage on a device, whatever that holds now.
  Result<cu::Storage> placeOn(Device& device);
  /// The same, with the contents there for the stream's next command. The device is current.
  Result<cu::Storage> use(Device& device, CUstream stream, bool writes);

 private:
  using Replica = Replicas<cu::Storage>::Replica;

  static Status create(Context& context, const Layout& layout, void* host, Ref<Mem>& mem);
  Result<Replica*> replicaOn(Device& device);
  Result<std::shared_ptr<Fence>> move(const Replica* source, Replica& target, CUstream stream);
  /// Copies all of it between a device and the host, and waits.
  Status transfer(const Replica& replica, const Pitched& host, bool toDevice) const;

  /// The first contents, until a device has them.
  Pitched initial_;
  std::vector<char> initialCopy_;
  /// Empty in a part.
  Replicas<cu::Storage> replicas_;
  Mapping mapping_;
  bool borrowed_ = false;
};

}  // namespace urchin
