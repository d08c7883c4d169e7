// One GPU's access to another's memory.
#include "base/on_exit.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

Status setPoolAccess(CUmemoryPool pool, CUdevice accessor, bool allowed) {
  const CUmemAccessDesc access{
      {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = accessor},
      allowed ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE : CU_MEM_ACCESS_FLAGS_PROT_NONE};
  return CU_CALL(cuMemPoolSetAccess, pool, &access, 1);
}

}  // namespace

Result<bool> Device::hasPeerAccess(const Device& peer, ur_exp_peer_info_t how) const {
  // The driver refuses this query for a device and itself.
  if (&peer == this) return false;
  int able = 0;
  UR_TRY(CU_CALL(cuDeviceGetP2PAttribute, &able,
                 how == UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT
                     ? CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED
                     : CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED,
                 native_, peer.native_));
  return able != 0;
}

Status Device::enablePeer(Device& peer) {
  UR_TRY_ASSIGN(CUcontext other, peer.primaryContext());
  CU_ENTER(*this);
  UR_TRY(CU_CALL(cuCtxEnablePeerAccess, other, 0)
             .because("GPU {} was to get access to GPU {}", native_, peer.native_));
  OnExit undo([&] {
    cu::runCleanup(*this, [&] {
      (void)disablePeer(peer);
      return Status();
    });
  });
  UR_TRY(peer.setPoolAccessFor(*this, true));
  undo.cancel();
  return {};
}

Status Device::disablePeer(Device& peer) {
  UR_TRY_ASSIGN(CUcontext other, peer.primaryContext());
  CU_ENTER(*this);
  UR_TRY(CU_CALL(cuCtxDisablePeerAccess, other)
             .because("GPU {} was to lose access to GPU {}", native_, peer.native_));
  return peer.setPoolAccessFor(*this, false);
}

Status Device::setPoolAccessFor(const Device& accessor, bool allowed) {
  const std::lock_guard lock(mutex_);
  std::erase(peersWithAccess_, accessor.native_);
  if (allowed) peersWithAccess_.push_back(accessor.native_);
  for (CUmemoryPool pool : pools_) UR_TRY(setPoolAccess(pool, accessor.native_, allowed));
  return {};
}

Status Device::addPool(CUmemoryPool pool) {
  const std::lock_guard lock(mutex_);
  for (const CUdevice accessor : peersWithAccess_) UR_TRY(setPoolAccess(pool, accessor, true));
  pools_.push_back(pool);
  return {};
}

void Device::removePool(CUmemoryPool pool) {
  const std::lock_guard lock(mutex_);
  std::erase(pools_, pool);
}

}  // namespace urchin
