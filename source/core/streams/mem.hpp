// Buffers and images for a driver that has only plain memory on each device.
#pragma once

#include "core/streams/mapping.hpp"
#include "core/streams/region.hpp"
#include "core/streams/replicas.hpp"

namespace urchin {

/// One device's storage for a buffer (`address`) or an image (`image`).
struct Storage {
  uintptr_t address = 0;
  std::shared_ptr<Image> image;
};

/// A buffer or an image whose contents move to whichever device uses them.
class StreamMem : public MemBase {
 public:
  StreamMem(Context& context, Layout layout, Handles<Device> devices, void* host);
  ~StreamMem();

  static Status createBuffer(Context& context, ur_mem_flags_t flags, size_t size,
                             const ur_buffer_properties_t* properties, Ref<Mem>& buffer);
  static Status createImage(Context& context, ur_mem_flags_t flags, const ur_image_format_t& format,
                            const ur_image_desc_t& desc, void* host, Ref<Mem>& image);
  Status createPart(Layout layout, Ref<Mem>& part) const;

  /// Wraps unified memory as a buffer, which runs to the end of the allocation and never moves.
  static Status adoptBuffer(ur_native_handle_t handle, Context& context,
                            const ur_mem_native_properties_t* properties, Ref<Mem>& buffer);
  /// Brings the contents to the device, where the application may then change them.
  Status exportNative(Device* device, ur_native_handle_t& handle);
  Status describeImage(ur_image_info_t name, const Reply<ur_image_info_t>& reply) const;

  Mem& whole();
  Mapping& mapping() { return mapping_; }

  /// The storage on a device, allocated if need be. Its contents may be stale.
  Result<Storage> storageOn(Device& device);
  /// The storage on the command's device, with the contents moved there first. A command must call
  /// this for all its buffers and images before it enqueues its own work.
  Result<Storage> migrateFor(CommandEncoder& encoder, bool writes);
  /// For `WriteClaims`.
  void releaseClaim() noexcept { replicas_.releaseClaim(); }

 protected:
  /// Wraps storage that the application made.
  static Result<Ref<Mem>> wrapStorage(Context& context, Device& device, Layout layout,
                                      const Storage& storage);

 private:
  using Replica = Replicas<Storage>::Replica;

  static Status create(Context& context, const Layout& layout, void* host, Ref<Mem>& mem);
  /// Gives a new buffer its only storage, in host memory, and its initial contents.
  Status placeOnHost();
  Result<Replica*> replicaOn(Device& device);
  /// Makes the replica on the command's device current. Call it on a whole object, not a part.
  /// Returns false if another thread's claim blocks it and `mayWait` is false.
  Result<bool> makeCurrentFor(CommandEncoder& encoder, bool writes, bool mayWait);
  /// Copies the initial contents to the first replica. The copy blocks, so the fence is null.
  Result<std::shared_ptr<Fence>> uploadInitialContents(const Replica& target);
  Result<std::shared_ptr<Fence>> move(const Replica* source, Replica& target,
                                      CommandEncoder& encoder);
  /// Copies the whole contents between a device and the host, and waits.
  Status transfer(const Replica& replica, const Pitched& host, bool toDevice) const;

  /// The initial contents, until a device has them.
  Pitched initial_;
  std::vector<char> initialCopy_;
  /// Empty in a part.
  Replicas<Storage> replicas_;
  Mapping mapping_;
  bool borrowed_ = false;
  /// Set for imported memory that every device can access. All devices use this device's replica.
  Device* fixedDevice_ = nullptr;
};

}  // namespace urchin
