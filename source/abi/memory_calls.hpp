#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

inline Status usmAlloc(Context& context, UsmRequest request, const ur_usm_desc_t* desc, Pool* pool,
                       void*& memory) {
  memory = nullptr;
  if (pool) return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the adapter has no USM pools");
  if (request.device) UR_TRY(context.require(*request.device));
  if (desc) {
    request.alignment = desc->align;
    if (auto* host = findInChain<ur_usm_host_desc_t>(desc->pNext, UR_STRUCTURE_TYPE_USM_HOST_DESC))
      request.hostFlags = host->flags;
    if (auto* device =
            findInChain<ur_usm_device_desc_t>(desc->pNext, UR_STRUCTURE_TYPE_USM_DEVICE_DESC))
      request.deviceFlags = device->flags;
  }
  UR_TRY_ASSIGN(memory, context.usm().allocate(request));
  return {};
}

inline Status usmHostAlloc(Context& context, const ur_usm_desc_t* desc, Pool* pool, size_t size,
                           void*& memory) {
  return usmAlloc(context, {UR_USM_TYPE_HOST, nullptr, size}, desc, pool, memory);
}

inline Status usmDeviceAlloc(Context& context, Device& device, const ur_usm_desc_t* desc,
                             Pool* pool, size_t size, void*& memory) {
  return usmAlloc(context, {UR_USM_TYPE_DEVICE, &device, size}, desc, pool, memory);
}

inline Status usmSharedAlloc(Context& context, Device& device, const ur_usm_desc_t* desc,
                             Pool* pool, size_t size, void*& memory) {
  return usmAlloc(context, {UR_USM_TYPE_SHARED, &device, size}, desc, pool, memory);
}

inline std::string_view patternOf(const void* bytes, size_t size) {
  return {static_cast<const char*>(bytes), size};
}

inline Status enqueueUSMFill(Queue& queue, void* memory, size_t patternSize, const void* pattern,
                             size_t size, Submission& submission) {
  return enqueue(queue, Fill{memory, patternOf(pattern, patternSize), size}, submission);
}

inline Status enqueueUSMMemcpy(Queue& queue, void* to, const void* from, size_t size,
                               Submission& submission) {
  return enqueue(queue, Copy{to, from, size}, submission);
}

inline Status enqueueMemBufferRead(Queue& queue, Mem& buffer, size_t offset, size_t size, void* to,
                                   Submission& submission) {
  return enqueue(queue, Copy{to, {buffer, offset}, size}, submission);
}

inline Status enqueueMemBufferWrite(Queue& queue, Mem& buffer, size_t offset, size_t size,
                                    const void* from, Submission& submission) {
  return enqueue(queue, Copy{{buffer, offset}, from, size}, submission);
}

inline Status enqueueMemBufferCopy(Queue& queue, Mem& from, Mem& to, size_t fromOffset,
                                   size_t toOffset, size_t size, Submission& submission) {
  return enqueue(queue, Copy{{to, toOffset}, {from, fromOffset}, size}, submission);
}

inline Status enqueueMemBufferFill(Queue& queue, Mem& buffer, const void* pattern,
                                   size_t patternSize, size_t offset, size_t size,
                                   Submission& submission) {
  return enqueue(queue, Fill{{buffer, offset}, patternOf(pattern, patternSize), size}, submission);
}

inline Status enqueueMemBufferReadRect(Queue& queue, Mem& buffer, ur_rect_offset_t origin,
                                       ur_rect_offset_t hostOrigin, ur_rect_region_t region,
                                       size_t row, size_t slice, size_t hostRow, size_t hostSlice,
                                       void* to, Submission& submission) {
  return enqueue(
      queue,
      RectCopy{{to, hostOrigin, hostRow, hostSlice}, {{buffer, 0}, origin, row, slice}, region},
      submission);
}

inline Status enqueueMemBufferWriteRect(Queue& queue, Mem& buffer, ur_rect_offset_t origin,
                                        ur_rect_offset_t hostOrigin, ur_rect_region_t region,
                                        size_t row, size_t slice, size_t hostRow, size_t hostSlice,
                                        void* from, Submission& submission) {
  return enqueue(
      queue,
      RectCopy{{{buffer, 0}, origin, row, slice}, {from, hostOrigin, hostRow, hostSlice}, region},
      submission);
}

inline Status enqueueMemBufferCopyRect(Queue& queue, Mem& from, Mem& to,
                                       ur_rect_offset_t fromOrigin, ur_rect_offset_t toOrigin,
                                       ur_rect_region_t region, size_t fromRow, size_t fromSlice,
                                       size_t toRow, size_t toSlice, Submission& submission) {
  return enqueue(
      queue,
      RectCopy{
          {{to, 0}, toOrigin, toRow, toSlice}, {{from, 0}, fromOrigin, fromRow, fromSlice}, region},
      submission);
}

inline Status enqueueMemBufferMap(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset,
                                  size_t size, void*& mapped, Submission& submission) {
  UR_TRY(buffer.checkRange(offset, size));
  return queue.map(buffer, flags, offset, size, mapped, submission);
}

inline Status enqueueMemImageRead(Queue& queue, Mem& image, ur_rect_offset_t origin,
                                  ur_rect_region_t region, size_t row, size_t slice, void* to,
                                  Submission& submission) {
  return enqueue(queue, ImageCopy{{to, {}, row, slice}, {{image, 0}, origin}, region}, submission);
}

inline Status enqueueMemImageWrite(Queue& queue, Mem& image, ur_rect_offset_t origin,
                                   ur_rect_region_t region, size_t row, size_t slice, void* from,
                                   Submission& submission) {
  return enqueue(queue, ImageCopy{{{image, 0}, origin}, {from, {}, row, slice}, region},
                 submission);
}

inline Status enqueueMemImageCopy(Queue& queue, Mem& from, Mem& to, ur_rect_offset_t fromOrigin,
                                  ur_rect_offset_t toOrigin, ur_rect_region_t region,
                                  Submission& submission) {
  return enqueue(queue, ImageCopy{{{to, 0}, toOrigin}, {{from, 0}, fromOrigin}, region},
                 submission);
}

}  // namespace urchin::abi
