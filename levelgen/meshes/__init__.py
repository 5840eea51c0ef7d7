"""The landscape for other engines: triangle meshes, glTF, height maps and GeoJSON."""
