#include "base/text.hpp"

#include "base/installation/device_numbering.hpp"
#include "base/message.hpp"
#include "tools/common/terminal.hpp"
#include "tools/info/listing.hpp"

namespace urchin::tools::info {
namespace {

std::string textOf(const Answer& answer) {
  if (answer.result == UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION)
    return coloured(Colour::Faint, "unsupported");
  if (answer.result != UR_RESULT_SUCCESS)
    return coloured(Colour::Red, "failed with " + nameOf(answer.result));
  std::string text;
  for (const std::string& value : answer.values)
    text += (text.empty() ? "" : ", ") + printable(value);
  return answer.isList ? "{" + text + "}" : text;
}

std::string lines(const std::vector<Answer>& answers, int indent) {
  std::string text;
  for (const Answer& answer : answers)
    text += format("{:{}}{}: {}\n", "", indent, answer.name, textOf(answer));
  return text;
}

std::string lines(const ListedPlatform& platform) {
  std::string text =
      format("  Platform {} ({})\n", printable(platform.name), printable(platform.version));
  text += lines(platform.answers, 4);
  for (const auto& device : platform.devices) {
    const std::string ids = format("[{}:{}][{}]", backendName(device.backend),
                                   deviceTypeName(device.type), device.id());
    text += format("    {} {} [{}]{}\n", coloured(Colour::Green, ids), printable(device.name),
                   printable(device.driverVersion),
                   device.isWithheld ? " (SYCL programs do not get it; `urchin doctor` says why)"
                   : device.isNumberedBySycl ? ""
                                             : " (libsycl ignores it)");
    text += lines(device.answers, 6);
  }
  return text;
}

}  // namespace

std::string asText(const Listing& listing) {
  std::string text = format("{} {}\n{}\n", coloured(Colour::Bold, "Loader"),
                            printable(listing.loader), coloured(Colour::Bold, "Layers"));
  for (const std::string& layer : listing.layers) text += format("  {}\n", layer);
  for (const ListedAdapter& adapter : listing.adapters) {
    text += format("{} {} ({})\n", coloured(Colour::Bold, "Adapter"), backendName(adapter.backend),
                   printable(adapter.path));
    text += lines(adapter.answers, 2);
    for (const ListedPlatform& platform : adapter.platforms) text += lines(platform);
  }
  if (!listing.selector.empty()) {
    text += format("\nONEAPI_DEVICE_SELECTOR={} applies; --ignore-device-selector shows all.\n",
                   quote(listing.selector));
  }
  if (listing.shown == 0) text += "\nThere is no device. `urchin doctor` says why.\n";
  return text;
}

}  // namespace urchin::tools::info
