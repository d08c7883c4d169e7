#include "layers/origin.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

#include <cstdlib>
#include <memory>
#include <span>

#include "base/message.hpp"

namespace urchin::layers {
namespace {

std::string describeFrame(const void* address, const Dl_info& info, const link_map& map) {
  // The file and the offset in it, as addr2line takes them.
  std::string text =
      format("{}+{:#x}", info.dli_fname, reinterpret_cast<uintptr_t>(address) - map.l_addr);
  if (!info.dli_sname) return text;
  const std::unique_ptr<char, void (*)(void*)> readable(
      abi::__cxa_demangle(info.dli_sname, nullptr, nullptr, nullptr), std::free);
  return format("{} {}", text, readable ? readable.get() : info.dli_sname);
}

}  // namespace

Origin::Origin(const char* function, const CodeLocator& locator) : function_(function) {
  if (const ur_code_location_t place = locator(); place.sourceFile) {
    source_ = format(" at {}:{}", place.sourceFile, place.lineNumber);
    if (place.functionName) source_ += format(" in {}", place.functionName);
  }
  std::span<const void*> room = frames_;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        auto& left = *static_cast<std::span<const void*>*>(data);
        // A frame holds the return address. One byte before it lies within the call instruction.
        left[0] = reinterpret_cast<const void*>(_Unwind_GetIP(frame) - 1);
        left = left.subspan(1);
        return left.empty() ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &room);
}

std::string Origin::describe() const {
  std::string text = function_ + source_;
  const void* loader = nullptr;
  for (const void* address : frames_) {
    Dl_info info{};
    void* map = nullptr;
    if (!dladdr1(address, &info, &map, RTLD_DL_LINKMAP)) continue;
    // The innermost frames are the loader's own, and are left out.
    if (!loader) loader = map;
    if (map != loader)
      text += "\n  from " + describeFrame(address, info, *static_cast<link_map*>(map));
  }
  return text;
}

}  // namespace urchin::layers
