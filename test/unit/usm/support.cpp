#include "support.hpp"

#include <cstdlib>

namespace urchin::usm {

thread_local int allocationsUntilFailure = -1;

void DropDevice::operator()(Device* device) const noexcept { --device->holds; }

AddressBook::Draft draftAt(uintptr_t start, size_t size, BlockPool* pool) {
  return AddressBook::draft({.kind = kHost,
                             .size = size,
                             .pool = pool,
                             .native = pointerTo(start),
                             .nativeSize = size,
                             .start = start});
}

AddressBook::Draft draftInside(uintptr_t start, size_t size, BlockPool* pool) {
  AddressBook::Draft draft = AddressBook::draft({.kind = kHost,
                                                 .size = size,
                                                 .pool = pool,
                                                 .start = start,
                                                 .isSplit = true,
                                                 .isApplicationMemory = true});
  draft.blockNode = AddressBook::draftSplitBlock();
  return draft;
}

}  // namespace urchin::usm

void* operator new(size_t size, const std::nothrow_t&) noexcept {
  int& left = urchin::usm::allocationsUntilFailure;
  const bool fails = left == 0;
  if (left >= 0) --left;
  return fails ? nullptr : std::malloc(size == 0 ? 1 : size);
}

void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
