#include "tools/doctor/own_kernels.hpp"

#include <algorithm>
#include <set>

#include "base/settings/device_selector.hpp"
#include "base/text.hpp"
#include "tools/devices/runtime.hpp"
#include "tools/doctor/images/image_choice.hpp"

namespace urchin::tools::doctor {
namespace {

/// A build log on one line, and no longer than a report has room for.
std::string brief(std::string_view reason) {
  constexpr size_t kLongest = 1000;
  std::string text;
  for (const std::string_view line : split(reason, "\n")) {
    if (line.empty()) continue;
    if (!text.empty()) text += text.ends_with(':') ? " " : "; ";
    text += line;
  }
  return text.size() > kLongest ? text.substr(0, kLongest) + "..." : text;
}

/// The images of the target that the device prefers. If there are none, the reason is sent to the
/// parent.
std::vector<DeviceImage> imagesFor(const FoundDevice& device, std::vector<DeviceImage> images) {
  std::set<std::string> targets;
  for (const DeviceImage& image : images) targets.insert(image.target);
  const bool knowsAll = targets.erase("") == 0;
  std::vector<ur_device_binary_t> offers;
  offers.reserve(targets.size());
  for (const std::string& target : targets)
    offers.push_back({UR_STRUCTURE_TYPE_DEVICE_BINARY, nullptr, target.c_str()});
  uint32_t selected = 0;
  try {
    UR_REQUIRE(urDeviceSelectBinary, device.handle, offers.data(), offers.size(), &selected);
  } catch (const Error& error) {
    sendToParent(knowsAll
                     ? Message{"no image", error.what()}
                     : Message{"untried", "the file does not show which devices they are for"});
    return {};
  }
  const std::string target = offers.at(selected).pDeviceTargetSpec;
  std::erase_if(images, [&](const DeviceImage& image) { return image.target != target; });
  return images;
}

ur_program_handle_t build(const FoundDevice& device, ur_context_handle_t context,
                          const DeviceImage& image, const std::string& bytes) {
  ur_program_handle_t program = nullptr;
  if (image.target == UR_DEVICE_BINARY_TARGET_SPIRV64) {
    UR_REQUIRE(urProgramCreateWithIL, context, bytes.data(), bytes.size(), nullptr, &program);
  } else {
    ur_device_handle_t handle = device.handle;
    size_t size = bytes.size();
    const auto* start = reinterpret_cast<const uint8_t*>(bytes.data());
    UR_REQUIRE(urProgramCreateWithBinary, context, 1, &handle, &size, &start, nullptr, &program);
  }
  UR_REQUIRE(urProgramBuild, context, program, "");
  return program;
}

/// Tries to create each kernel, and sends the outcome to the parent. Returns whether any was
/// created.
bool createKernels(ur_program_handle_t program) {
  const QueryAnswer names(UR_FUNCTION(urProgramGetInfo), program, UR_PROGRAM_INFO_KERNEL_NAMES);
  // An older driver cannot list the kernels, and the build is then all that can be tried.
  if (names.result != UR_RESULT_SUCCESS) {
    sendToParent({"built", ""});
    return true;
  }
  bool anyBuilt = false;
  const std::string list = names.text();
  for (const std::string_view piece : split(list, ";")) {
    const std::string name(piece);
    if (name.empty()) continue;
    try {
      ur_kernel_handle_t kernel = nullptr;
      UR_REQUIRE(urKernelCreate, program, name.c_str(), &kernel);
      sendToParent({"built", name});
      anyBuilt = true;
    } catch (const Error& error) {
      sendToParent({"refused", brief(error.what())});
    }
  }
  return anyBuilt;
}

/// Returns whether it built a kernel.
bool tryImage(const FoundDevice& device, ur_context_handle_t context, const ChosenImage& chosen,
              const std::string& bytes) {
  const std::string subject = chosen.kernel.empty()
                                  ? format("the program's {} image", chosen.image.target)
                                  : format("the image with kernel {}", quoteSymbol(chosen.kernel));
  sendToParent({"step", "building " + subject});
  try {
    return createKernels(build(device, context, chosen.image, bytes));
  } catch (const Error& error) {
    const std::string reason = format("{} does not build: {}", subject, brief(error.what()));
    if (chosen.doubt == Doubt::Imports) {
      sendToParent(
          {"untried",
           "they call functions that the SYCL runtime links in, and without those " + reason});
    } else {
      // A program may hold native code for several kinds of GPU under one target.
      sendToParent({chosen.kernel.empty() ? "unsuited" : "refused", reason});
    }
    return false;
  }
}

std::string describeBuilt(const std::vector<Message>& built) {
  const std::string& first = built[0][0];
  if (first.empty()) return "built the program's own code";
  if (built.size() == 1) return format("built the program's own kernel {}", quoteSymbol(first));
  return format("built {} of the program's own kernels, such as {}", built.size(),
                quoteSymbol(first));
}

Section findingsOf(const ProbeResult& probed) {
  constexpr char kLink[] = "kernels";
  Section section;
  const std::vector<Message> built = probed.all("built");
  if (!built.empty()) section.ok(kLink, describeBuilt(built));
  std::vector<Message> refused = probed.all("refused");
  if (built.empty() && refused.empty()) refused = probed.all("unsuited");
  // A program may have a few kernels that it uses only on other devices.
  const State state =
      built.empty() || built.size() < refused.size() ? State::Broken : State::Warning;
  if (!refused.empty()) {
    const std::string others =
        refused.size() > 1 ? format("the first of {} refusals: ", refused.size()) : "";
    section.add(
        kLink, state,
        {others + refused[0][0],
         "upgrade the driver, or run the program on another device, or build it for this one"});
  }
  for (const Message& absent : probed.all("no image")) {
    section.add(kLink, State::Broken,
                {"the program has no kernels for it: " + absent[0],
                 "build the program for this device, or run it on another"});
  }
  for (const Message& error : probed.all("error")) section.add(kLink, state, {error[0]});
  if (probed.abnormalEnd) section.add(kLink, state, *probed.abnormalEnd);
  if (section.findings.empty()) {
    const std::vector<Message> untried = probed.all("untried");
    section.add(kLink, State::Warning,
                {"the program's own kernels were not checked: " +
                     (untried.empty() ? "its images hold none" : untried[0][0]),
                 "run the program with `urchin run`, which shows why a build fails"});
  }
  return section;
}

}  // namespace

Section checkOwnKernels(ur_backend_t backend, size_t position, Prober prober) {
  // One image can hold all the kernels of a large program.
  constexpr int kSlowerThanOtherSteps = 6;
  const auto patience = std::chrono::duration_cast<std::chrono::milliseconds>(prober.timeout / 2);
  prober.timeout *= kSlowerThanOtherSteps;
  return findingsOf(
      prober.run({"kernels", std::string(backendName(backend)), std::to_string(position),
                  prober.kernelFile, std::to_string(patience.count())}));
}

void buildOwnKernels(const FoundDevice& device, const std::string& path, Seconds patience) {
  sendToParent({"step", "reading the program's kernels"});
  const auto start = std::chrono::steady_clock::now();
  auto images = chooseImages(path, imagesFor(device, listDeviceImages(path)), device);
  if (!images.ok()) return sendToParent({"untried", images.takeStatus().failure().message});
  ur_context_handle_t context = nullptr;
  UR_REQUIRE(urContextCreate, 1, &device.handle, nullptr, &context);
  bool anyBuilt = false;
  for (const ChosenImage& chosen : *images) {
    if (anyBuilt && std::chrono::steady_clock::now() - start > patience) break;
    auto bytes = readDeviceImage(path, chosen.image);
    if (!bytes.ok()) return sendToParent({"untried", bytes.takeStatus().failure().message});
    anyBuilt |= tryImage(device, context, chosen, *bytes);
  }
}

}  // namespace urchin::tools::doctor
