# Builds each system's installer, installs it and runs a sample with it.
# This workflow has not run yet. Until it has, the .dmg and the .msi are untried.
name: Installers

on:
  workflow_dispatch:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven

      - name: Get what Linux needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y fakeroot binutils iproute2 xvfb xauth libgtk-3-0 libxtst6 libxxf86vm1 libgl1 fonts-dejavu-core

      - name: Build
        run: installer/build

      - name: Try the .deb
        if: runner.os == 'Linux'
        run: sudo installer/check-deb

      - uses: actions/setup-java@v5
        if: runner.os == 'Linux'
        with:
          distribution: temurin
          java-version: 17

      - name: Try a clone on the oldest Java that it supports
        if: runner.os == 'Linux'
        run: installer/check-clone

      - name: Install the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach installer/target/*.dmg -mountpoint "$RUNNER_TEMP/dmg"
          cp -R "$RUNNER_TEMP/dmg/Isobar.app" /Applications
          echo /Applications/Isobar.app/Contents/app >>"$GITHUB_PATH"

      - name: Install the .msi
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $msi = Get-Item installer/target/*.msi
          $install = Start-Process msiexec -ArgumentList "/i `"$msi`" /qn" -Wait -PassThru
          if ($install.ExitCode -ne 0) { exit $install.ExitCode }
          $bin = [Environment]::GetEnvironmentVariable('PATH', 'Machine') -split ';' -like '*\Isobar\bin'
          if (-not $bin) { throw 'isobar is not on the PATH' }
          Add-Content $env:GITHUB_PATH $bin

      - name: Run flight-delays
        if: runner.os != 'Linux'
        shell: pwsh
        working-directory: ${{ runner.temp }}
        run: |
          isobar sample flight-delays 'my projects/flight-delays'
          isobar run 'my projects/flight-delays' --until-done --set output=late.jsonl
          if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
          $totals = Get-Content late.jsonl | ConvertFrom-Json | Group-Object origin |
            ForEach-Object { ($_.Group | Measure-Object -Property count -Maximum).Maximum } | Measure-Object -Sum
          if ($totals.Sum -ne 4349 -or $totals.Count -ne 173) { throw "$($totals.Sum) late flights over $($totals.Count) origins" }

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: isobar-${{ matrix.os }}
          path: installer/target/isobar-*
