name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: read
      # npm's trusted publishing takes this identity in place of a stored token, and signs the provenance with it.
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npx -y pnpm@12 install --frozen-lockfile
      - run: npx -y pnpm@12 build
      - name: Pack and publish
        # Provenance needs each manifest to name the repository that it was built from.
        run: |
          for folder in packages/*; do
            (cd "$folder" &&
              npm pkg set repository.type=git repository.directory="$folder" \
                repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git" &&
              npx -y pnpm@12 pack --pack-destination "$RUNNER_TEMP/tarballs")
          done
          for tarball in "$RUNNER_TEMP"/tarballs/*.tgz; do
            npm publish "$tarball" --access public --provenance
          done
