// Translates the calls that allocate, copy and fill memory. In the templates, `Target` and
// `SubmissionOrRecording` are either a `Queue` and a `Submission`, or a `CommandBuffer` and a
// `Recording`.
#pragma once

#include "core/backend.hpp"

namespace urchin::abi {

inline Status usmAlloc(Context& context, UsmRequest request, const ur_usm_desc_t* desc, Pool* pool,
                       void*& memory) {
  memory = nullptr;
  if (pool) UR_TRY(pool->require(context, request.kind.device));
  if (request.kind.device) UR_TRY(context.require(*request.kind.device));
  if (desc) {
    request.alignment = desc->align;
    if (auto* host = findInChain<ur_usm_host_desc_t>(desc->pNext, UR_STRUCTURE_TYPE_USM_HOST_DESC))
      request.kind.hostFlags = host->flags;
    if (auto* device =
            findInChain<ur_usm_device_desc_t>(desc->pNext, UR_STRUCTURE_TYPE_USM_DEVICE_DESC))
      request.kind.deviceFlags = device->flags;
  }
  UR_TRY_ASSIGN(memory, context.usm().allocate(request, pool));
  return {};
}

inline Status usmHostAlloc(Context& context, const ur_usm_desc_t* desc, Pool* pool, size_t size,
                           void*& memory) {
  return usmAlloc(context, {{UR_USM_TYPE_HOST, nullptr}, size}, desc, pool, memory);
}

inline Status usmDeviceAlloc(Context& context, Device& device, const ur_usm_desc_t* desc,
                             Pool* pool, size_t size, void*& memory) {
  return usmAlloc(context, {{UR_USM_TYPE_DEVICE, &device}, size}, desc, pool, memory);
}

inline Status usmSharedAlloc(Context& context, Device& device, const ur_usm_desc_t* desc,
                             Pool* pool, size_t size, void*& memory) {
  return usmAlloc(context, {{UR_USM_TYPE_SHARED, &device}, size}, desc, pool, memory);
}

inline std::string_view patternOf(const void* bytes, size_t size) {
  return {static_cast<const char*>(bytes), size};
}

inline Status enqueueUSMFill(Queue& queue, void* memory, size_t patternSize, const void* pattern,
                             size_t size, Submission& submission) {
  return enqueue(queue, Fill{memory, patternOf(pattern, patternSize), size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueUSMMemcpy(Target& target, void* to, const void* from, size_t size,
                        SubmissionOrRecording& submission) {
  return enqueue(target, Copy{to, from, size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferRead(Target& target, Mem& buffer, size_t offset, size_t size, void* to,
                            SubmissionOrRecording& submission) {
  return enqueue(target, Copy{to, {buffer, offset}, size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferWrite(Target& target, Mem& buffer, size_t offset, size_t size,
                             const void* from, SubmissionOrRecording& submission) {
  return enqueue(target, Copy{{buffer, offset}, from, size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferCopy(Target& target, Mem& from, Mem& to, size_t fromOffset, size_t toOffset,
                            size_t size, SubmissionOrRecording& submission) {
  return enqueue(target, Copy{{to, toOffset}, {from, fromOffset}, size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferFill(Target& target, Mem& buffer, const void* pattern, size_t patternSize,
                            size_t offset, size_t size, SubmissionOrRecording& submission) {
  return enqueue(target, Fill{{buffer, offset}, patternOf(pattern, patternSize), size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferReadRect(Target& target, Mem& buffer, ur_rect_offset_t origin,
                                ur_rect_offset_t hostOrigin, ur_rect_region_t region, size_t row,
                                size_t slice, size_t hostRow, size_t hostSlice, void* to,
                                SubmissionOrRecording& submission) {
  return enqueue(
      target,
      RectCopy{{to, hostOrigin, hostRow, hostSlice}, {{buffer, 0}, origin, row, slice}, region},
      submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferWriteRect(Target& target, Mem& buffer, ur_rect_offset_t origin,
                                 ur_rect_offset_t hostOrigin, ur_rect_region_t region, size_t row,
                                 size_t slice, size_t hostRow, size_t hostSlice, void* from,
                                 SubmissionOrRecording& submission) {
  return enqueue(
      target,
      RectCopy{{{buffer, 0}, origin, row, slice}, {from, hostOrigin, hostRow, hostSlice}, region},
      submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueMemBufferCopyRect(Target& target, Mem& from, Mem& to, ur_rect_offset_t fromOrigin,
                                ur_rect_offset_t toOrigin, ur_rect_region_t region, size_t fromRow,
                                size_t fromSlice, size_t toRow, size_t toSlice,
                                SubmissionOrRecording& submission) {
  return enqueue(
      target,
      RectCopy{
          {{to, 0}, toOrigin, toRow, toSlice}, {{from, 0}, fromOrigin, fromRow, fromSlice}, region},
      submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueUSMPrefetch(Target& target, const void* memory, size_t size, ur_usm_migration_flags_t,
                          SubmissionOrRecording& submission) {
  return enqueue(target, Prefetch{memory, size}, submission);
}

template <class Target, class SubmissionOrRecording>
Status enqueueUSMAdvise(Target& target, const void* memory, size_t size,
                        ur_usm_advice_flags_t advice, SubmissionOrRecording& submission) {
  return enqueue(target, Advice{memory, size, advice}, submission);
}

inline Status commandBufferAppendUSMFill(CommandBuffer& buffer, void* memory, const void* pattern,
                                         size_t patternSize, size_t size, Recording& recording) {
  return enqueue(buffer, Fill{memory, patternOf(pattern, patternSize), size}, recording);
}

inline Status enqueueUSMFill2D(Queue& queue, void* memory, size_t pitch, size_t patternSize,
                               const void* pattern, size_t width, size_t height,
                               Submission& submission) {
  return enqueue(queue, RowFill{memory, pitch, patternOf(pattern, patternSize), width, height},
                 submission);
}

inline Status enqueueUSMMemcpy2D(Queue& queue, void* to, size_t toPitch, const void* from,
                                 size_t fromPitch, size_t width, size_t height,
                                 Submission& submission) {
  return enqueue(queue, RowCopy{to, toPitch, from, fromPitch, width, height}, submission);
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
