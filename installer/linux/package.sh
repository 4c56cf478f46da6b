# The .deb and the .tar.gz. It needs fakeroot, binutils, and the fonts and libraries that JavaFX needs to draw.
NAME=isobar
ICON=installer/linux/isobar.png
APP_FOLDER=isobar/lib/app
PATH_SEPARATOR=:

package_version() {
  echo "$version"
}

package() {
  local image=$work/isobar
  # jpackage's own launcher asks dpkg and rpm about itself at every start, and leaves the C locale as it is.
  rm -f "$image/lib/libapplauncher.so"
  cp installer/unix/isobar "$image/bin"
  cp installer/unix/share-classes "$image/lib/app"
  cp installer/linux/isobar.desktop "$image/lib"
  installer/unix/share-classes list "$image/lib/app/classes.list" "$image/lib/app/samples" "$image/bin/isobar"
  tar -c -z -f "$out/$release.tar.gz" -C "$work" --owner 0 --group 0 isobar

  # JavaFX's native code is inside its jars, where jpackage does not look for dependencies.
  # xz would take minutes over jars that are compressed already.
  DPKG_DEB_COMPRESSOR_TYPE=gzip DPKG_DEB_COMPRESSOR_LEVEL=6 jpackage --type deb --dest "$work" --name isobar \
    --app-version "$version" --app-image "$image" "${ABOUT[@]}" --license-file LICENSE \
    --resource-dir installer/linux/deb --linux-app-category devel \
    --linux-package-deps "libgtk-3-0, libxtst6, libxxf86vm1, libgl1, fonts-dejavu-core"
  mv "$work"/*.deb "$out/$release.deb"
}
