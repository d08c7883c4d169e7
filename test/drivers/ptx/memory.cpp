#include "ptx/memory.hpp"

namespace ptx {
namespace {

const char* nameOf(Space space) {
  switch (space) {
    case Space::Shared: return "shared";
    case Space::Local: return "local";
    case Space::Param: return "param";
    default: return "global";
  }
}

std::optional<Region> findGlobal(Launch& launch, uint64_t address) {
  // Variables come first, since the machine need not know which of them are constant.
  for (const Region& home : launch.code.homes)
    if (holds(home, address, 1)) return home;
  const Region workspace{kWorkspaceAddress, launch.workspace.size(), launch.workspace.data()};
  if (launch.shape.cooperative && holds(workspace, address, 1)) return workspace;
  return launch.machine.region(address);
}

std::optional<Region> findRegion(Thread& thread, Space space, uint64_t address) {
  Launch& launch = *thread.launch;
  switch (space) {
    case Space::Shared: return Region{0, thread.block->shared.size(), thread.block->shared.data()};
    case Space::Local: return Region{0, thread.localEnd, thread.local.data()};
    case Space::Param: return Region{0, launch.parameters.size(), launch.parameters.data(), false};
    default: break;
  }
  for (const Region& region : launch.regions)
    if (holds(region, address, 1)) return region;
  const auto region = findGlobal(launch, address);
  if (region) launch.regions[launch.regionsFound++ % launch.regions.size()] = *region;
  return region;
}

[[noreturn]] void refuse(const Thread& thread, const Instruction* at, Space space, Access access,
                         Fault::Kind kind, const std::string& why) {
  thread.fault(kind, at,
               std::to_string(access.size) + (access.writes ? "-byte write" : "-byte read") +
                   " at " + nameOf(space) + " address " + hexadecimal(access.address) + " " + why);
}

}  // namespace

std::byte* reach(Thread& thread, const Instruction* at, Space space, Access access) {
  if (space == Space::Generic) space = spaceOf(access.address);
  if (windowOf(space) != 0) access.address &= lowBits(32);
  if (access.address % access.size != 0)
    refuse(thread, at, space, access, Fault::Kind::MisalignedAddress, "is misaligned");
  const auto region = findRegion(thread, space, access.address);
  if (!region)
    refuse(thread, at, space, access, Fault::Kind::IllegalAddress, "is in no allocation");
  if (!holds(*region, access.address, access.size))
    refuse(thread, at, space, access, Fault::Kind::IllegalAddress,
           "is outside the " + std::to_string(region->size) + " bytes at " +
               hexadecimal(region->start));
  if (access.writes && !region->writable)
    refuse(thread, at, space, access, Fault::Kind::IllegalAddress, "is to read-only memory");
  return region->bytes + (access.address - region->start);
}

}  // namespace ptx
