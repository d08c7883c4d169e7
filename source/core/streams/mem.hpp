#pragma once

#include "core/streams/mapping.hpp"
#include "core/streams/region.hpp"
#include "core/streams/replicas.hpp"

namespace urchin {

/// What one device has of a buffer, or of an image.
struct Storage {
  uintptr_t address = 0;
  std::shared_ptr<Image> image;
};

/// A buffer or an image that follows its users from device to device.
class StreamMem : public MemBase {
 public:
  StreamMem(Context& context, Layout layout, Handles<Device> devices, void* host);
  ~StreamMem();

  static Status createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                             const ur_buffer_properties_t* properties, Ref<Mem>& buffer);
  static Status createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                            const ur_image_desc_t& desc, void* host, Ref<Mem>& image);
  Status createPart(Layout layout, Ref<Mem>& part) const;

  /// The buffer runs to the end of the allocation, and stays where it is.
  static Status adoptBuffer(ur_native_handle_t handle, Context& context,
                            const ur_mem_native_properties_t* properties, Ref<Mem>& buffer);
  /// Brings the contents to the device, where the application may then change them.
  Status exportNative(Device* device, ur_native_handle_t& handle);
  Status describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const;

  Mem& whole();
  Mapping& mapping() { return mapping_; }

  /// Its storage on a device, whatever that holds now.
  Result<Storage> placeOn(Device& device);
  /// The same, with the contents there for a command. A step uses all its objects before its work.
  Result<Storage> use(Step& step, bool writes);
  /// For `WriteClaims`.
  void releaseClaim() noexcept { replicas_.releaseClaim(); }

 protected:
  /// For storage that the application made.
  static Result<Ref<Mem>> around(Context& context, Device& device, Layout layout,
                                 const Storage& storage);

 private:
  using Replica = Replicas<Storage>::Replica;

  static Status create(Context& context, const Layout& layout, void* host, Ref<Mem>& mem);
  /// Gives a new buffer its one place, in host memory, and its first contents.
  Status placeOnHost();
  Result<Replica*> replicaOn(Device& device);
  /// Of a whole object. False if it would have had to wait for another thread's claim.
  Result<bool> bringFor(Step& step, bool writes, bool mayWait);
  /// Gives the first device the first contents. There is nothing to wait for after it.
  Result<std::shared_ptr<Fence>> seed(const Replica& target);
  Result<std::shared_ptr<Fence>> move(const Replica* source, Replica& target, Step& step);
  /// Copies all of it between a device and the host, and waits.
  Status transfer(const Replica& replica, const Pitched& host, bool toDevice) const;

  /// The first contents, until a device has them.
  Pitched initial_;
  std::vector<char> initialCopy_;
  /// Empty in a part.
  Replicas<Storage> replicas_;
  Mapping mapping_;
  bool borrowed_ = false;
  /// For imported memory that every device can reach.
  Device* onlyPlace_ = nullptr;
};

}  // namespace urchin
