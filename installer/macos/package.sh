# The .dmg and the .tar.gz. Neither is signed by a developer or notarized.
NAME=Isobar
ICON=installer/macos/isobar.icns
APP_FOLDER=Isobar.app/Contents/app
PATH_SEPARATOR=:

# jpackage takes no version that starts with 0 here, so 0.1.0 is 1.0 to macOS.
package_version() {
  echo "${version#0.}"
}

package() {
  local image=$work/Isobar.app
  cp installer/unix/isobar "$work/$APP_FOLDER"
  # The bundle has changed since jpackage made it, and Apple silicon runs nothing whose signature is broken.
  codesign --force --deep --sign - "$image"
  tar -c -z -f "$out/$release.tar.gz" -C "$work" Isobar.app
  jpackage --type dmg --dest "$work" --name Isobar --app-version "$(package_version)" --app-image "$image" \
    "${ABOUT[@]}" --icon "$ICON" --mac-package-identifier dev.isobar
  mv "$work"/*.dmg "$out/$release.dmg"
}
