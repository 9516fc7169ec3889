#include "render/pages.hpp"

#include <fmt/ranges.h>
#include <zlib.h>

#include "render/markup.hpp"
#include "render/replay_data.hpp"
#include "render/summary_text.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

std::string deflated_as_json(std::string_view bytes) {
  constexpr int kEffort = 3;
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), kEffort) != Z_OK) {
    throw std::bad_alloc();
  }
  return '"' + base64(std::string_view(deflated).substr(0, size)) + '"';
}

}  // namespace

std::string assemble(std::string_view page, std::string_view title, std::string_view data) {
  std::string text;
  std::string_view rest = page_asset(page);
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    const std::string_view slot = rest.substr(open + 2, close - open - 2);
    text += rest.substr(0, open);
    if (slot == "data") {
      // In JSON a '<' is always inside a string, where its escape keeps it from ending the script element.
      fmt::format_to(std::back_inserter(text), "{}", fmt::join(split(data, '<'), "\\u003c"));
    } else {
      text += slot == "title" ? markup_text(title) : std::string(page_asset(slot));
    }
    rest.remove_prefix(close + 2);
  }
  return text += rest;
}

std::string replay_page(const Scene& scene) {
  std::string data;
  JsonWriter json(data);
  write_replay(json, scene, deflated_as_json);
  return assemble("replay.html", scene.map().name.empty() ? scene.map_title() : scene.map().name, data);
}

std::string report_page(const Summary& summary) { return assemble("report.html", "", summary_json(summary, true)); }

}  // namespace gridpath
