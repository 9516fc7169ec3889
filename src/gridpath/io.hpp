#pragma once

// Map files and pictures: link gridpath::io. docs/library.md is the manual.

#include <optional>
#include <string>
#include <vector>

#include "gridpath/gridpath.hpp"

namespace gridpath {

/// The command's flags of the same names: see docs/formats.md. What is empty is told from the file.
struct LoadOptions {
  std::string input_format{};
  std::vector<std::string> legend{};
  std::string values{};
  std::optional<bool> header{};
  std::vector<std::string> costs{};
  std::optional<double> threshold{};
  std::string unknown{};
  std::vector<std::string> wall_layer{};
  std::vector<std::string> wall_property{};
  std::vector<std::string> link{};
  std::string wrap{};
  std::string hex{};
  std::string heights{};
  std::vector<double> transform{};
  std::string crs{};
};

/// Reads a map in any format. "-" is standard input.
Map load(const std::string& path, const LoadOptions& options = {});

/// Writes a map in the format that is named, or else that of the path's extension. Returns what that cannot hold.
std::vector<Notice> save(const Map& map, const std::string& path, const std::string& format = {});

/// The stats that the command prints, for an answer of this pathfinder.
std::string to_json(const Pathfinder& finder, const Answer& answer);
/// The route as a GeoJSON FeatureCollection, with those as its properties.
std::string to_geojson(const Pathfinder& finder, const Answer& answer);

// Each of these runs the query and draws it.

/// As text, a character for each cell.
std::string overlay(const Pathfinder& finder, const Query& query);
/// By the path's extension: .png, .svg, an .html replay or an animated .gif.
Answer save_picture(const Pathfinder& finder, const Query& query, const std::string& path);
/// By the path's extension: a heat map as .png or .svg, arrows as .txt, or the costs as .csv, .json, .npy, .asc or
/// .tif.
Field save_field(const Pathfinder& finder, const FieldQuery& query, const std::string& path);

/// Draws a plan of this pathfinder's as .png or .svg, or plays it as .html. Returns any warnings.
std::vector<Notice> save_plan(const Pathfinder& finder, const AgentsQuery& query, const AgentsPlan& plan,
                              const std::string& path);
/// For a fleet that keeps a `record`: plays its run so far as .html, or shows its traffic as .png or .svg.
std::vector<Notice> save_run(const Fleet& fleet, const std::string& path);

}  // namespace gridpath
