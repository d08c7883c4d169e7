// The device behind the render nodes: its buffer objects, address spaces and execution queues.
// Several cards are one Card, opened several times.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <map>
#include <mutex>

#include "address_space.hpp"
#include "engine.hpp"
#include "settings.hpp"
#include "uapi.hpp"

namespace fake_xe {

class Card {
 public:
  /// It is never destroyed, since the driver goes on using it while the process exits.
  static Card& instance();

  /// Returns a new file descriptor.
  int open();
  bool owns(int file) const;
  /// Returns 0 or a value for errno.
  int serve(unsigned request, void* argument);

  /// Gives each engine a turn. False if none could do anything.
  bool advanceEngines();

  bool isBound(uint64_t address);
  void setKernelMicroseconds(uint64_t microseconds) { kernelMicroseconds_ = microseconds; }
  /// Engines and requests stand still while it is held.
  std::mutex& mutex() { return mutex_; }

 private:
  /// A range of the one sparse file that holds all objects, which the driver maps as it would a
  /// render node.
  struct Object {
    off_t offset, size;
    bool inDeviceMemory;
    int users = 1;
  };

  int createObject(uapi::CreateObject& request);
  int closeObject(const uapi::CloseObject& request);
  int exportObject(uapi::SharedObject& request);
  int importObject(uapi::SharedObject& request);
  int findMapOffset(uapi::MapOffset& request);
  int createSpace(uapi::CreateSpace& request);
  int bind(const uapi::Bind& request);
  void bind(AddressSpace& space, const uapi::BindOperation& operation);
  int createQueue(uapi::CreateQueue& request);
  int destroyQueue(const uapi::DestroyQueue& request);
  int submit(const uapi::Submit& request);

  std::mutex mutex_;
  int file_ = -1;
  std::atomic<ino_t> inode_ = 0;
  std::byte* memory_ = nullptr;
  /// The start of the file is left for the page that the driver maps as a PCI barrier.
  off_t nextOffset_ = 2 << 20;
  uint64_t usedDeviceBytes_ = 0;
  uint32_t lastId_ = 0;
  std::map<uint32_t, Object> objects_;
  std::map<int, uint32_t> exportedObjects_;
  std::map<uint32_t, AddressSpace> spaces_;
  std::map<uint32_t, Engine> queues_;
  std::atomic<uint64_t> kernelMicroseconds_ = settings().kernelMicroseconds;
  bool enginesRun_ = false;
};

}  // namespace fake_xe
