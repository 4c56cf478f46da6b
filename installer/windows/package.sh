# The .msi and the .zip, both unsigned. It needs WiX 3 on the PATH.
NAME=Isobar
ICON=installer/windows/isobar.ico
APP_FOLDER=Isobar/app
PATH_SEPARATOR=';'

package_version() {
  echo "$version"
}

# jpackage cannot change the PATH, so the JDK's own WiX project gets one more component.
write_wix_project() {
  mkdir "$work/wix" "$work/jdk"
  jimage extract --dir "$work/jdk" --include 'regex:.*/main\.wxs' "$(dirname "$(command -v jpackage)")/../lib/modules"
  sed '/<ComponentGroupRef Id="Files"/r installer/windows/on-path.wxi' "$(find "$work/jdk" -name main.wxs)" >"$work/wix/main.wxs"
  grep -q IsobarOnPath "$work/wix/main.wxs"
}

package() {
  local image=$work/Isobar
  # In a folder of its own, since Windows would take Isobar.exe, which has no console, for the command isobar.
  mkdir "$image/bin"
  cp installer/windows/isobar.cmd "$image/bin"
  jar --create --no-manifest --file "$out/$release.zip" -C "$work" Isobar
  write_wix_project
  jpackage --type msi --dest "$work" --name Isobar --app-version "$version" --app-image "$image" "${ABOUT[@]}" \
    --icon "$ICON" --license-file LICENSE --resource-dir "$work/wix" --win-menu --win-menu-group Isobar \
    --win-dir-chooser --win-upgrade-uuid 4360db77-e0c2-45b5-8205-df05ca39f048
  mv "$work"/*.msi "$out/$release.msi"
}
