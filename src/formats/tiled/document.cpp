#include "formats/tiled/document.hpp"

#include <fmt/format.h>

#include <cmath>
#include <pugixml.hpp>

#include "formats/foreign.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// Attributes become keys. Those that are names stay text, even if they look like numbers.
Json attributes_of(const pugi::xml_node& element) {
  Json object = Json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view key = attribute.name();
    const bool is_name = key == "name" || key == "source" || key == "template" || key == "class" || key == "type";
    const auto number = is_name ? std::nullopt : parse_number(attribute.value());
    object[attribute.name()] = number ? Json(*number) : Json(attribute.value());
  }
  return object;
}

/// The tiles of a <data> or a <chunk>: base64 stays text, and the other two encodings become numbers.
Json tiles_of(const pugi::xml_node& element, std::string_view encoding) {
  if (encoding == "base64") return element.text().get();
  std::vector<double> gids;
  for (const pugi::xml_node tile : element.children("tile")) gids.push_back(tile.attribute("gid").as_double());
  for (std::string_view text = trim(element.text().get()); !text.empty();) {
    const std::string_view field = text.substr(0, text.find(','));
    const auto gid = parse_number(trim(field));
    if (!gid)
      throw Error(Code::kBadMap, fmt::format("{} is no tile number; save the map again in Tiled", quote(trim(field))));
    gids.push_back(*gid);
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return pack_numbers(gids);
}

void add_tile_data(Json& layer, const pugi::xml_node& data) {
  layer.update(attributes_of(data));
  const std::string_view encoding = data.attribute("encoding").value();
  for (const pugi::xml_node chunk : data.children("chunk")) {
    layer["chunks"].push_back(attributes_of(chunk));
    layer["chunks"].back()["data"] = tiles_of(chunk, encoding);
  }
  // An infinite map's empty layer has neither chunks nor tiles.
  if (!layer.contains("chunks") && !data.first_child().empty()) layer["data"] = tiles_of(data, encoding);
}

/// "0,0 16,-8" becomes a list of x and y.
Json corners_of(const pugi::xml_node& shape) {
  Json corners = Json::array();
  for (const std::string_view pair : split_words(shape.attribute("points").value())) {
    const auto numbers = split(pair, ',');
    corners.push_back(
        {{"x", parse_number(numbers.front()).value_or(NAN)}, {"y", parse_number(numbers.back()).value_or(NAN)}});
  }
  return corners;
}

Json convert(const pugi::xml_node& element, size_t depth) {
  if (depth > kMaxJsonDepth) throw Error(Code::kOverLimit, "the XML is nested past the limit of 64 levels; flatten it");
  Json object = attributes_of(element);
  const auto append = [&](const char* key, Json item) {
    if (!object[key].is_array()) object[key] = Json::array();
    object[key].push_back(std::move(item));
  };
  for (const pugi::xml_node child : element.children()) {
    const std::string_view tag = child.name();
    if (tag == "objectgroup" && std::string_view(element.name()) == "tile") {
      object["objectgroup"] = convert(child, depth + 1);
    } else if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group") {
      Json layer = convert(child, depth + 1);
      layer["type"] = tag == "layer" ? "tilelayer" : tag;
      append("layers", std::move(layer));
    } else if (tag == "tileset" || tag == "tile" || tag == "object") {
      append(fmt::format("{}s", tag).c_str(), convert(child, depth + 1));
    } else if (tag == "properties") {
      for (const pugi::xml_node property : child.children("property"))
        append("properties", convert(property, depth + 1));
    } else if (tag == "polygon" || tag == "polyline") {
      object[child.name()] = corners_of(child);
    } else if (tag == "ellipse" || tag == "text") {
      object[child.name()] = true;
    } else if (tag == "tileoffset") {
      object["tileoffset"] = attributes_of(child);
    } else if (tag == "image") {
      object["image"] = child.attribute("source").value();
    } else if (tag == "data") {
      add_tile_data(object, child);
    }
  }
  return object;
}

}  // namespace

JsonDocument parse_tiled_document(const Source& source) {
  source.require_utf8();
  if (!trim(source.text()).starts_with('<')) return parse_json_file(source.text(), source.name());
  pugi::xml_document xml;
  const std::string_view text = source.text();
  const auto result = xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    throw error_at(source.place(text.data() + std::min<size_t>(result.offset, text.size())), Code::kBadMap,
                   fmt::format("broken XML: {}; save the file again in Tiled", lower_case(result.description())));
  }
  const pugi::xml_node root = xml.document_element();
  const std::string_view kind = root.name();
  if (kind == "svg") throw foreign_format("an SVG drawing", "render it as PNG, with a pixel for each cell");
  const bool is_map = kind == "map" && (!root.attribute("tilewidth").empty() || !root.child("layer").empty() ||
                                        !root.child("group").empty());
  if (!is_map && kind != "tileset" && kind != "template") {
    throw foreign_format("XML that is not a Tiled map", "write the grid as CSV or JSON");
  }
  JsonDocument document;
  *document = convert(root, 1);
  if (kind == "template") {
    for (const Json& object : list_at(*document, "objects")) (*document)["object"] = object;
    for (const Json& tileset : list_at(*document, "tilesets")) (*document)["tileset"] = tileset;
  }
  return document;
}

int64_t whole_number(const Json& object, const char* key) {
  const double number = object.contains(key) && object[key].is_number() ? object[key].get<double>() : NAN;
  if (std::abs(number) <= 0x1p32 && number == std::floor(number)) return static_cast<int64_t>(number);
  throw Error(Code::kOverLimit,
              fmt::format("'{}' is missing or is no whole number within the limits; save the map again in Tiled", key));
}

}  // namespace gridpath
