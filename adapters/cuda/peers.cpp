// One GPU's access to another's memory.
#include "base/on_exit.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

Status setPoolAccess(CUmemoryPool pool, CUdevice user, bool shared) {
  const CUmemAccessDesc access{
      {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = user},
      shared ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE : CU_MEM_ACCESS_FLAGS_PROT_NONE};
  return CU_CALL(cuMemPoolSetAccess, pool, &access, 1);
}

}  // namespace

Result<bool> Device::reaches(const Device& peer, ur_exp_peer_info_t how) const {
  // The driver refuses the question.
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
  UR_TRY_ASSIGN(CUcontext other, peer.primary());
  CU_ENTER(*this);
  UR_TRY(CU_CALL(cuCtxEnablePeerAccess, other, 0)
             .because("GPU {} was to get access to GPU {}", native_, peer.native_));
  OnExit undo([&] {
    cu::dispose(*this, [&] {
      (void)disablePeer(peer);
      return Status();
    });
  });
  UR_TRY(peer.sharePools(*this, true));
  undo.cancel();
  return {};
}

Status Device::disablePeer(Device& peer) {
  UR_TRY_ASSIGN(CUcontext other, peer.primary());
  CU_ENTER(*this);
  UR_TRY(CU_CALL(cuCtxDisablePeerAccess, other)
             .because("GPU {} was to lose access to GPU {}", native_, peer.native_));
  return peer.sharePools(*this, false);
}

Status Device::sharePools(const Device& user, bool shared) {
  const std::lock_guard lock(mutex_);
  std::erase(users_, user.native_);
  if (shared) users_.push_back(user.native_);
  for (CUmemoryPool pool : pools_) UR_TRY(setPoolAccess(pool, user.native_, shared));
  return {};
}

Status Device::addPool(CUmemoryPool pool) {
  const std::lock_guard lock(mutex_);
  for (const CUdevice user : users_) UR_TRY(setPoolAccess(pool, user, true));
  pools_.push_back(pool);
  return {};
}

void Device::removePool(CUmemoryPool pool) {
  const std::lock_guard lock(mutex_);
  std::erase(pools_, pool);
}

}  // namespace urchin
