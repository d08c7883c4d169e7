// Translates the calls on USM pools, and the queue-ordered allocations and frees.
#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

inline Status enqueueUSMDeviceAlloc(Queue& queue, Pool* pool, size_t size, const void*,
                                    void*& memory, Submission& submission) {
  memory = nullptr;
  UR_TRY_ASSIGN(
      memory, queue.context().usm().allocateOn(queue, UR_USM_TYPE_DEVICE, size, pool, submission));
  return {};
}

inline Status enqueueUSMSharedAlloc(Queue& queue, Pool* pool, size_t size, const void*,
                                    void*& memory, Submission& submission) {
  memory = nullptr;
  UR_TRY_ASSIGN(
      memory, queue.context().usm().allocateOn(queue, UR_USM_TYPE_SHARED, size, pool, submission));
  return {};
}

inline Status enqueueUSMHostAlloc(Queue& queue, Pool* pool, size_t size, const void*, void*& memory,
                                  Submission& submission) {
  memory = nullptr;
  UR_TRY_ASSIGN(memory,
                queue.context().usm().allocateOn(queue, UR_USM_TYPE_HOST, size, pool, submission));
  return {};
}

/// The pool argument is ignored, because each allocation records its pool.
inline Status enqueueUSMFree(Queue& queue, Pool*, void* memory, Submission& submission) {
  return queue.context().usm().freeOn(queue, memory, submission);
}

inline Status usmPoolDestroy(Context& context, Device& device, Pool& pool) {
  UR_TRY(pool.require(context, &device));
  if (pool.references() == 0)
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "a default pool cannot be destroyed");
  return pool.release();
}

inline Status usmPoolGetDefault(Context& context, Device& device, Pool*& pool) {
  UR_TRY(context.require(device));
  pool = &context.usm().defaultPool(device);
  return {};
}

inline Status usmPoolGetCurrent(Context& context, Device& device, Pool*& pool) {
  UR_TRY(context.require(device));
  pool = &context.usm().currentPool(device);
  return {};
}

inline Status usmPoolSetCurrent(Context& context, Device& device, Pool& pool) {
  UR_TRY(context.require(device));
  UR_TRY(pool.require(context, &device));
  context.usm().setCurrentPool(device, pool);
  return {};
}

inline Status usmPoolTrim(Context& context, Device& device, Pool& pool, size_t bytesToKeep) {
  UR_TRY(pool.require(context, &device));
  return pool.trim(bytesToKeep);
}

/// This API function has no size parameter, so the caller's buffer is assumed to be large enough.
inline Status usmPoolGetInfo(Pool& pool, ur_usm_pool_info_t name, void* value, size_t* size) {
  return pool.query(name, {name, SIZE_MAX, value, size});
}

}  // namespace urchin::abi
