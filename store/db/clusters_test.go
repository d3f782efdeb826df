package db

import (
	"errors"
	"testing"
	"time"

	"whybot/internal/textfile"
)

// labFiles are in byte order, which differs from the collation of a locale.
var labFiles = []textfile.File{{Name: "README", Text: ""}, {Name: "nodes.txt", Text: "caf\xe9 \x00 \\x41 NodeName=n1"}}

func testClusters(t *testing.T, newAddress addressFactory) {
	ctx, store := t.Context(), openStore(t, newAddress(t))
	assertNoError(t, store.SaveCluster(ctx, "lab", []textfile.File{{Name: "old.txt"}}, baseTime))
	assertNoError(t, store.SaveCluster(ctx, "lab", []textfile.File{labFiles[1], labFiles[0]}, baseTime.Add(day)))
	if store.SaveCluster(ctx, "lab", []textfile.File{{Name: "twice"}, {Name: "twice"}}, baseTime) == nil {
		t.Fatal("two files with one name were saved")
	}
	assertEqual(t, must(store.LoadClusterFiles(ctx, "lab")), labFiles)
	assertEqual(t, must(store.LoadClusterFiles(ctx, "other")), nil)

	if store.SaveCommandPrefix(ctx, "local", nil) == nil {
		t.Fatal("a command prefix was saved without its cluster")
	}
	assertNoError(t, store.SaveCluster(ctx, "local", nil, baseTime))
	assertNoError(t, store.SaveCommandPrefix(ctx, "local", nil))
	assertNoError(t, store.SaveCluster(ctx, "remote", nil, baseTime))
	assertNoError(t, store.SaveCommandPrefix(ctx, "remote", []string{"ssh", "old"}))
	assertNoError(t, store.SaveCommandPrefix(ctx, "remote", []string{"ssh", "login1"}))

	var actual [][]any
	for _, i := range must(store.ListClusters(ctx)) {
		actual = append(actual, []any{i.Cluster, int(i.Revision), i.ImportedAt(), i.IsSynced, i.CommandPrefix()})
	}
	second := baseTime.Truncate(time.Second)
	assertEqual(t, actual, [][]any{
		{"lab", 2, second.Add(day), false, []string{}},
		{"local", 1, second, true, []string{}},
		{"remote", 1, second, true, []string{"ssh", "login1"}},
	})

	assertNoError(t, store.SaveSetting(ctx, clusterSettingPrefix+"help", "Remote"))
	assertNoError(t, store.SaveSetting(ctx, clusterSettingPrefix+"talk", "lab"))
	assertNoError(t, store.RemoveCluster(ctx, "remote"))
	assertEqual(t, len(must(store.ListClusters(ctx))), 2)
	assertEqual(t, must(store.LoadSettings(ctx, clusterSettingPrefix+"help", clusterSettingPrefix+"talk")), []string{"", "lab"})
}

func testUpdateClusterDetectsConflict(t *testing.T, newAddress addressFactory) {
	address := newAddress(t)
	for baseRevision := range int64(2) {
		assertEqual(t, countConcurrentSuccesses(t, address, func(store *DB) (bool, error) {
			err := store.UpdateCluster(t.Context(), ClusterUpdate{Name: "lab", BaseRevision: baseRevision, Files: labFiles})
			if errors.Is(err, ErrClusterChanged) {
				return false, nil
			}
			return true, err
		}), 1)
	}
}
